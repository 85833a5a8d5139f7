; Arithmetic with an overflow flag becomes plain arithmetic, at legal widths too: devices lack these instructions.
; RUN: %at-width 64 | %opt -passes=spirv-legalize-integer-intrinsics -S \
; RUN:   | FileCheck %s --implicit-check-not='call {{.*}}with.overflow' --implicit-check-not=extractvalue
; RUN: %check-widths 1,2,8,24,32,64,65,128

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @test.i64(
define void @test.iN(ptr addrspace(1) %io) {
  %a = call iN @get(ptr addrspace(1) %io, i32 0)
  %b = call iN @get(ptr addrspace(1) %io, i32 1)

  ; CHECK:      [[SUM:%.*]] = add i64 %a, %b
  ; CHECK-NEXT: icmp ult i64 [[SUM]], %a
  %uadd = call { iN, i1 } @llvm.uadd.with.overflow.iN(iN %a, iN %b)
  call void @put.pair(ptr addrspace(1) %io, i32 8, { iN, i1 } %uadd)

  ; CHECK:      sub i64 %a, %b
  ; CHECK-NEXT: icmp ult i64 %a, %b
  %usub = call { iN, i1 } @llvm.usub.with.overflow.iN(iN %a, iN %b)
  call void @put.pair(ptr addrspace(1) %io, i32 9, { iN, i1 } %usub)

  ; CHECK:      add i64 %a, %b
  ; CHECK:      icmp slt i64 %{{.*}}, 0
  %sadd = call { iN, i1 } @llvm.sadd.with.overflow.iN(iN %a, iN %b)
  call void @put.pair(ptr addrspace(1) %io, i32 10, { iN, i1 } %sadd)
  %ssub = call { iN, i1 } @llvm.ssub.with.overflow.iN(iN %a, iN %b)
  call void @put.pair(ptr addrspace(1) %io, i32 11, { iN, i1 } %ssub)

  ; About half of these products fit.
  %word = call i64 @get.word(ptr addrspace(1) %io, i32 2)
  %short = trunc i64 %word to i8
  %small = call iN @factor(i8 %short, iN %b)
  ; CHECK:      zext i64 %a to i128
  ; CHECK:      mul i128
  %umul = call { iN, i1 } @llvm.umul.with.overflow.iN(iN %a, iN %small)
  call void @put.pair(ptr addrspace(1) %io, i32 12, { iN, i1 } %umul)

  ; A member that is taken out at once is used directly.
  ; CHECK:      sext i64 %a to i128
  ; CHECK:      mul i128
  ; CHECK:      [[FLAG:%.*]] = icmp ne i64
  ; CHECK:      call void @put.bit({{.*}}, i1 [[FLAG]])
  %smul = call { iN, i1 } @llvm.smul.with.overflow.iN(iN %a, iN %small)
  %product = extractvalue { iN, i1 } %smul, 0
  %overflows = extractvalue { iN, i1 } %smul, 1
  call void @put(ptr addrspace(1) %io, i32 13, iN %product)
  call void @put.bit(ptr addrspace(1) %io, i32 13, i1 %overflows)
  ret void
}

; -1, 0 or 1, or else Other.
define internal iN @factor(i8 %choice, iN %other) {
  %negative = icmp slt i8 %choice, -40
  %positive = icmp sgt i8 %choice, 40
  %one = select i1 %positive, iN 1, iN 0
  %unit = select i1 %negative, iN -1, iN %one
  %odd = trunc i8 %choice to i1
  %factor = select i1 %odd, iN %other, iN %unit
  ret iN %factor
}

; CHECK-LABEL:   define internal void @put.pair(
; CHECK-COUNT-2: extractvalue
define internal void @put.pair(ptr addrspace(1) %io, i32 %number, { iN, i1 } %pair) {
  %value = extractvalue { iN, i1 } %pair, 0
  %flag = extractvalue { iN, i1 } %pair, 1
  call void @put(ptr addrspace(1) %io, i32 %number, iN %value)
  call void @put.bit(ptr addrspace(1) %io, i32 %number, i1 %flag)
  ret void
}

; What each SPEC puts in memory, and how it prints.
; DEFINE: %{keep} = spirv-run --reference %s --global 1 --kernel keep --arg
; DEFINE: %{copy} = spirv-run --reference %s --global 1 --kernel copy

; RUN: %{keep} 'i64[4]' > %t
; RUN: %{keep} 'i8[3]=-128,0x7f,255' >> %t
; RUN: %{keep} 'u128[]=0xffffffffffffffffffffffffffffffff' >> %t
; RUN: %{keep} 'i3[]=-4,3' >> %t
; RUN: %{keep} 'f32[]=1.5,-inf,nan,1e-45' >> %t
; RUN: %{keep} 'f16[]=65504,0.1' >> %t
; RUN: %{keep} '{i8,{f64,u1}}[2]={1,{0.5,1}},{2,{-0,0}}' >> %t
; RUN: printf 'abcd' > %t.bytes
; RUN: %{keep} 'u16[]=@%t.bytes' >> %t
; RUN: FileCheck %s --match-full-lines < %t
; CHECK:      arg 0: i64[4] = 0, 0, 0, 0
; CHECK-NEXT: arg 0: i8[3] = -128, 127, -1
; CHECK-NEXT: arg 0: u128[1] = 340282366920938463463374607431768211455
; CHECK-NEXT: arg 0: i3[2] = -4, 3
; CHECK-NEXT: arg 0: f32[4] = 1.5, -inf, nan, 1e-45
; CHECK-NEXT: arg 0: f16[2] = 65504, 0.099975586
; CHECK-NEXT: arg 0: {i8,{f64,u1}}[2] = {1,{0.5,1}}, {2,{-0,0}}
; CHECK-NEXT: arg 0: u16[2] = 25185, 25699

; An element takes 1, 2 or 4 bytes, or a multiple of 8.
; RUN: %{copy} --arg 'u8[8]' --arg 'u24[]=0x030201,4' --arg i32=8 > %t
; RUN: %{copy} --arg 'u64[4]' --arg 'i65[]=-1,2' --arg i32=32 >> %t
; RUN: %{copy} --arg 'u64[3]' --arg '{u8,u128}[]={1,2}' --arg i32=24 >> %t
; RUN: FileCheck %s --check-prefix=SIZES < %t
; SIZES: u8[8] = 1, 2, 3, 0, 4, 0, 0, 0
; SIZES: u64[4] = 18446744073709551615, 1, 2, 0
; SIZES: u64[3] = 1, 2, 0

; RUN: spirv-run --reference %s --global 1 --kernel values --arg 'i128[3]' \
; RUN:   --arg i128=-0x1f --arg i24=-2 --arg '{i8=1,i64=9}' | FileCheck %s --check-prefix=VALUES
; VALUES: i128[3] = -31, -2, 9

; RUN: %{keep} 'u64[16]=random' > %t.first
; RUN: %{keep} 'u64[16]=random' --seed 1 | diff - %t.first
; RUN: %{keep} 'u64[16]=random' --seed 2 | %exits 1 diff - %t.first

; RUN: %exits 2 %{keep} 'i0[1]' 2> %t
; RUN: %exits 2 %{keep} 'i8[]=256' 2>> %t
; RUN: %exits 2 %{keep} 'u8[]=-1' 2>> %t
; RUN: %exits 2 %{keep} 'f16[]=1e9' 2>> %t
; RUN: %exits 2 %{keep} 'i8[3]=1,2' 2>> %t
; RUN: %exits 2 %{keep} 'i8[0]' 2>> %t
; RUN: %exits 2 %{keep} 'i64[9999999999]' 2>> %t
; RUN: %exits 2 %{keep} 'i8[]=random' 2>> %t
; RUN: %exits 2 %{keep} '{i8=1' 2>> %t
; RUN: %exits 2 %{keep} 'i8=1' 2>> %t
; RUN: %exits 1 %{keep} 'u64[]=@%t.bytes' 2>> %t
; RUN: %exits 1 %{keep} 'u8[]=@%t.missing' 2>> %t
; RUN: FileCheck %s --check-prefix=BAD < %t
; BAD:      error: --arg 'i0[1]': 'i0' is not a type
; BAD-NEXT: 256 does not fit in i8
; BAD-NEXT: -1 does not fit in u8
; BAD-NEXT: 1e9 does not fit in f16
; BAD-NEXT: the buffer has 3 elements, but got 2 values
; BAD-NEXT: '0' is not a count of 1 or more
; BAD-NEXT: an argument may have at most 1073741824 bytes
; BAD-NEXT: the count can be left out only before a list or a file
; BAD-NEXT: expected ',' or '}' at the end
; BAD-NEXT: arg 0 of kernel 'keep' in {{.*}} must be a buffer (TYPE[COUNT]), not a value of 1 byte
; BAD-NEXT: has 4 bytes, but must hold one or more elements of 8 bytes
; BAD-NEXT: cannot read {{.*}}.missing

target triple = "spirv64"

define spir_kernel void @keep(ptr addrspace(1) %buffer) {
  ret void
}

define spir_kernel void @copy(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 %size) {
  call void @llvm.memcpy.p1.p1.i32(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 %size, i1 false)
  ret void
}

define spir_kernel void @values(ptr addrspace(1) %out, i128 %a, i24 %b, ptr byval({i8, i64}) %c) {
  %b.wide = sext i24 %b to i128
  %pair = load {i8, i64}, ptr %c
  %member = extractvalue {i8, i64} %pair, 1
  %c.wide = sext i64 %member to i128
  %one = insertvalue [3 x i128] poison, i128 %a, 0
  %two = insertvalue [3 x i128] %one, i128 %b.wide, 1
  %all = insertvalue [3 x i128] %two, i128 %c.wide, 2
  store [3 x i128] %all, ptr addrspace(1) %out
  ret void
}

declare void @llvm.memcpy.p1.p1.i32(ptr addrspace(1), ptr addrspace(1), i32, i1)

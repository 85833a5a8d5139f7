; A reached trap ends the work-item, also from inside calls and loops.
; RUN: %opt -passes=spirv-legalize-traps -S %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='call void @llvm.{{.*}}trap' --implicit-check-not=warning:
; RUN: %opt -passes='spirv-legalize<keep-traps>' -S %s | FileCheck %s --check-prefix=KEPT
; RUN: spirv-legalize %s --keep-traps --emit=llvm -o - | FileCheck %s --check-prefix=KEPT
; RUN: %check-failing

; KEPT-LABEL: define internal void @fail()
; KEPT-NEXT:    call void @llvm.trap()

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK-LABEL: define internal void @fail(ptr %cause) {
; CHECK-NEXT:    store i32 2, ptr %cause
; CHECK-NEXT:    ret void
define internal void @fail() noreturn {
  call void @llvm.trap()
  unreachable
}

; The promises about memory and the result no longer hold.
; CHECK-LABEL: define internal i64 @checked(i64 %x, ptr %cause) {
; CHECK:         call void @fail(ptr %cause)
; CHECK:         ret i64 0
define internal noundef i64 @checked(i64 %x) memory(inaccessiblemem: write) {
  %low = and i64 %x, 7
  %bad = icmp eq i64 %low, 3
  br i1 %bad, label %failure, label %success
failure:
  call void @fail()
  unreachable
success:
  ret i64 %low
}

; Other modules keep the signature that they know.
; CHECK-LABEL: define internal spir_func i64 @exported.checked(i64 {{.*}}, ptr %cause)
; CHECK:         call i64 @checked({{.*}}, ptr %cause)
; CHECK-NEXT:    load i32, ptr %cause
; CHECK-LABEL: define i64 @exported(i64 %{{[a-z0-9]+}})
; CHECK:         call spir_func void @legalize.report
define i64 @exported(i64 %x) {
  %low = call i64 @checked(i64 %x)
  %next = add i64 %low, 1
  ret i64 %next
}

; CHECK-LABEL: define spir_kernel void @run(ptr addrspace(1) %io)
; CHECK:       failure:
; CHECK-NEXT:    call void @put(
; CHECK-NEXT:    br label
; CHECK:         call spir_func void @legalize.report
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %first = call i64 @checked(i64 %x)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %first)
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %word = call i64 @get(ptr addrspace(1) %io, i32 %i)
  %result = call i64 @exported(i64 %word)
  call void @put(ptr addrspace(1) %io, i32 %i, i64 %result)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %last
last:
  %bad = icmp ugt i64 %first, 5
  br i1 %bad, label %failure, label %done
failure:
  ; What precedes a trap happens, and a trap need not end its block.
  call void @put(ptr addrspace(1) %io, i32 9, i64 %result)
  call void @llvm.ubsantrap(i8 2)
  br label %done
done:
  call void @put(ptr addrspace(1) %io, i32 10, i64 %x)
  ret void
}

; The last step fails on whatever is still illegal.
; RUN: not %opt -passes=spirv-legalize-verify -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='in function'
; RUN: %opt -passes=spirv-legalize,spirv-legalize-verify -disable-output %s

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK:      in function 'odd_width': this store is still illegal
; CHECK-NEXT: store i24 1
define void @odd_width(ptr addrspace(1) %p) {
  store i24 1, ptr addrspace(1) %p
  ret void
}

; CHECK:      in function 'aggregate': this select is still illegal
; CHECK-NEXT: select i1 %first
define { i32, i32 } @aggregate(i1 %first, { i32, i32 } %a, { i32, i32 } %b) {
  %chosen = select i1 %first, { i32, i32 } %a, { i32, i32 } %b
  ret { i32, i32 } %chosen
}

; CHECK:      in function 'unlisted': this call is still illegal
; CHECK-NEXT: @llvm.uadd.with.overflow
; CHECK:      in function 'unlisted': this addrspacecast is still illegal
; CHECK-NEXT: addrspacecast
; CHECK:      in function 'unlisted': this add is still illegal
; CHECK-NEXT: add i1
define void @unlisted(ptr addrspace(1) %p, i32 %x, i1 %flag) {
  %sum = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %x, i32 1)
  %local = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
  %none = add i1 %flag, %flag
  ret void
}

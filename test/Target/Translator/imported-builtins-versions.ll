; The translator stops if linked modules state different versions of OpenCL, as HIP code and its library do.
; RUN: %opt -passes=spirv-legalize-imported-builtins -S %s | FileCheck %s
; RUN: %if translator %{ spirv-legalize %s --emitter=translator -o %t.spv %}
; RUN: %if translator %{ %exits 3 spirv-legalize %s --emitter=translator --no-workaround=imported-builtins -o %t.spv 2>&1 | grep 'version mismatch' %}

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run() { ret void }

; CHECK: !opencl.ocl.version = !{!0}
; CHECK: !0 = !{i32 2, i32 0}
!opencl.ocl.version = !{!0, !1}
!0 = !{i32 0, i32 0}
!1 = !{i32 2, i32 0}

; A byte type of a width that SPIR-V lacks is held as an integer.
; REQUIRES: llvm-23+
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s --implicit-check-not='{{b(24|128)}}'
; RUN: spirv-legalize %s --run --global 1 --arg 'u32[]=0x01020304,0xffffffff,1,2,3,4,0,0,0,0' --hex | FileCheck %s --check-prefix=VALUES
; VALUES: 1020304, 0xff020305, {{.*}}1, {{.*}}2, {{.*}}3, {{.*}}4, {{.*}}1, {{.*}}2, {{.*}}3, {{.*}}4

target triple = "spirv64-unknown-unknown"

; CHECK: load i16
define spir_kernel void @run(ptr addrspace(1) %io) {
  %bytes = load b24, ptr addrspace(1) %io, align 4
  %number = bitcast b24 %bytes to i24
  %next = add i24 %number, 1
  %changed = bitcast i24 %next to b24
  %is.zero = icmp eq i24 %number, 0
  %chosen = select i1 %is.zero, b24 7, b24 %changed
  %second = getelementptr i32, ptr addrspace(1) %io, i32 1
  store b24 %chosen, ptr addrspace(1) %second, align 4
  %from = getelementptr i32, ptr addrspace(1) %io, i32 2
  %to = getelementptr i32, ptr addrspace(1) %io, i32 6
  %wide = load b128, ptr addrspace(1) %from, align 8
  store b128 %wide, ptr addrspace(1) %to, align 8
  ret void
}

; A variable has the alignment that it states. Each item writes the low bits of two addresses.
; RUN: %opt -passes=spirv-legalize-unaligned-variables -S %s | FileCheck %s
; DEFINE: %{start} = --run --global 4 --local 4 --arg 'i64[4]'
; RUN: spirv-legalize %s %{start} | grep '= 0, 0, 0, 0$'
; RUN: %if pocl %{ spirv-legalize %s %{start} --no-workaround=unaligned-variables > %t && not grep '= 0, 0, 0, 0$' %t %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

@run.tile = internal addrspace(3) global [8 x i8] undef, align 4096

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

; CHECK: alloca [{{[0-9]+}} x i{{[0-9]+}}], align 32
define spir_kernel void @run(ptr addrspace(1) %out) {
  %bytes = alloca [3 x i8], align 32
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %to = getelementptr i64, ptr addrspace(1) %out, i64 %id
  %private = ptrtoint ptr %bytes to i64
  store volatile i64 %private, ptr addrspace(1) %to
  call spir_func void @_Z7barrierj(i32 1)
  store volatile i8 1, ptr %bytes
  %private.seen = load volatile i64, ptr addrspace(1) %to
  store volatile i64 ptrtoint (ptr addrspace(3) @run.tile to i64), ptr addrspace(1) %to
  %local.seen = load volatile i64, ptr addrspace(1) %to
  %private.low = and i64 %private.seen, 31
  %local.low = and i64 %local.seen, 4095
  %low = or i64 %private.low, %local.low
  store i64 %low, ptr addrspace(1) %to
  ret void
}

; With 32-bit limbs, a spirv32 module has no 64-bit integer at all. pocl's pointers are too wide to run it, so the
; same code runs as spirv64.
; RUN: spirv-legalize %s --limb-bits=32 --emit=spirv-asm -o - \
; RUN:   | FileCheck %s --implicit-check-not=Int64 --implicit-check-not='OpTypeInt 64'
; RUN: spirv-legalize %s --emit=spirv-asm -o - | FileCheck %s --check-prefix=WIDE
; RUN: sed -e s/spirv32/spirv64/ -e s/-p:32:32// %s > %t.ll
; RUN: spirv-legalize %t.ll --limb-bits=32 --check --global 8 --arg 'u64[64]=random' --arg i64=-3

; CHECK: OpMemoryModel Physical32 OpenCL
; WIDE:  OpCapability Int64

target datalayout = "e-p:32:32-i64:64-G1"
target triple = "spirv32-unknown-unknown"

@table = internal addrspace(2) constant [2 x i64] [i64 -5, i64 81985529216486895]

declare spir_func i64 @_Z13get_global_idj(i32)

define internal { ptr addrspace(1), i64 } @slice(ptr addrspace(1) %begin, i64 %index) noinline {
  %address = getelementptr [8 x i64], ptr addrspace(1) %begin, i64 %index
  %half = insertvalue { ptr addrspace(1), i64 } poison, ptr addrspace(1) %address, 0
  %slice = insertvalue { ptr addrspace(1), i64 } %half, i64 %index, 1
  ret { ptr addrspace(1), i64 } %slice
}

define spir_kernel void @run(ptr addrspace(1) %io, i64 %given) {
entry:
  %array = alloca i64, i64 4
  call void @llvm.lifetime.start.p0(i64 32, ptr %array)
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %slice = call { ptr addrspace(1), i64 } @slice(ptr addrspace(1) %io, i64 %id)
  %own = extractvalue { ptr addrspace(1), i64 } %slice, 0
  call void @llvm.memcpy.p0.p1.i64(ptr %array, ptr addrspace(1) %own, i64 32, i1 false)
  %x = load i64, ptr %array
  %index = and i64 %x, 1
  %entry.at = getelementptr [2 x i64], ptr addrspace(2) @table, i64 0, i64 %index
  %factor = load i64, ptr addrspace(2) %entry.at
  %fixed = load i64, ptr addrspace(2) getelementptr ([2 x i64], ptr addrspace(2) @table, i64 0, i64 1)
  %pair = load <2 x i64>, ptr addrspace(1) %own, align 8
  %lane = extractelement <2 x i64> %pair, i64 %index
  %product = mul i64 %lane, %factor
  %quotient = sdiv i64 %product, %given
  %zeros = call i64 @llvm.ctlz.i64(i64 %x, i1 false)
  %real = uitofp i64 %quotient to double
  %back = call i64 @llvm.fptosi.sat.i64.f64(double %real)
  %address = ptrtoint ptr addrspace(1) %own to i64
  %offset = and i64 %address, 7
  switch i64 %zeros, label %done [ i64 0, label %negative ]
negative:
  %tail = getelementptr i64, ptr addrspace(1) %own, i64 6
  call void @llvm.memset.p1.i64(ptr addrspace(1) %tail, i8 1, i64 16, i1 false)
  br label %done
done:
  %chosen = phi i64 [ %fixed, %negative ], [ %offset, %entry ]
  %result = xor i64 %back, %chosen
  store i64 %result, ptr addrspace(1) %own
  call void @llvm.lifetime.end.p0(i64 32, ptr %array)
  ret void
}

; A result has the type of its function, also where it is a parameter, null, or the result of another call.
; RUN: spirv-legalize %s --check --global 1 --arg 'u64[1]'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"


define internal ptr @same(ptr %address) noinline {
  ret ptr %address
}

define internal ptr @maybe(ptr %address, i1 %wanted) noinline {
  br i1 %wanted, label %some, label %none
none:
  ret ptr null
some:
  %result = call ptr @same(ptr %address)
  ret ptr %result
}

define internal ptr @perhaps(ptr %address, i1 %wanted) noinline {
  %result = call ptr @maybe(ptr %address, i1 %wanted)
  br i1 %wanted, label %some, label %none
none:
  ret ptr null
some:
  ret ptr %result
}

define ptr @filled(ptr %address) noinline {
  store i64 7, ptr %address
  ret ptr %address
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %variable = alloca { i64, i32 }, align 8
  %first = call ptr @perhaps(ptr %variable, i1 true)
  %is.set = icmp ne ptr %first, null
  %value = zext i1 %is.set to i64
  store i64 %value, ptr addrspace(1) %io
  ret void
}

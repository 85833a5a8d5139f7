target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define spir_kernel void @fill(ptr addrspace(1) %record) uwtable "target-cpu"="x86-64" {
  %field = getelementptr { i8, i128 }, ptr addrspace(1) %record, i64 0, i32 1
  store i128 -2, ptr addrspace(1) %field
  ret void
}

; Each work-item owns 64 words of the buffer. See %check in ../lit.cfg.py.

declare spir_func i64 @_Z13get_global_idj(i32)

define ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 %number) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %address = getelementptr [64 x i64], ptr addrspace(1) %io, i64 %id, i32 %number
  ret ptr addrspace(1) %address
}

define i64 @get(ptr addrspace(1) %io, i32 %number) {
  %address = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 %number)
  %value = load i64, ptr addrspace(1) %address, align 8
  ret i64 %value
}

define void @put(ptr addrspace(1) %io, i32 %number, i64 %value) {
  %address = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 %number)
  store i64 %value, ptr addrspace(1) %address, align 8
  ret void
}

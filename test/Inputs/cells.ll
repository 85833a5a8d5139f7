; Each work-item owns 32 cells, each of a number and a word. See %check-widths in ../lit.local.cfg.

declare spir_func i64 @_Z13get_global_idj(i32)

define internal ptr addrspace(1) @cell(ptr addrspace(1) %io, i32 %number) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %address = getelementptr [32 x { iN, i64 }], ptr addrspace(1) %io, i64 %id, i32 %number
  ret ptr addrspace(1) %address
}

define internal ptr addrspace(1) @word(ptr addrspace(1) %io, i32 %number) {
  %cell = call ptr addrspace(1) @cell(ptr addrspace(1) %io, i32 %number)
  %address = getelementptr { iN, i64 }, ptr addrspace(1) %cell, i32 0, i32 1
  ret ptr addrspace(1) %address
}

; A load leaves the padding of the top limb clear. Inverting some numbers fills it, so a missing extension shows.
define internal iN @get(ptr addrspace(1) %io, i32 %number) {
  %address = call ptr addrspace(1) @cell(ptr addrspace(1) %io, i32 %number)
  %stored = load iN, ptr addrspace(1) %address, align 8
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %bits = trunc i64 %id to i32
  %shifted = lshr i32 %bits, %number
  %invert = trunc i32 %shifted to i1
  %inverted = xor iN %stored, -1
  %value = select i1 %invert, iN %inverted, iN %stored
  ret iN %value
}

define internal void @put(ptr addrspace(1) %io, i32 %number, iN %value) {
  %address = call ptr addrspace(1) @cell(ptr addrspace(1) %io, i32 %number)
  store iN %value, ptr addrspace(1) %address, align 8
  ret void
}

define internal i64 @get.word(ptr addrspace(1) %io, i32 %number) {
  %address = call ptr addrspace(1) @word(ptr addrspace(1) %io, i32 %number)
  %value = load i64, ptr addrspace(1) %address, align 8
  ret i64 %value
}

; A valid amount for a shift.
define internal iN @get.amount(ptr addrspace(1) %io, i32 %number) {
  %word = call i64 @get.word(ptr addrspace(1) %io, i32 %number)
  %short = trunc i64 %word to i16
  %bounded = urem i16 %short, WIDTH
  ; No one cast leads to both narrower and wider types.
  %long = zext i16 %bounded to i4096
  %amount = trunc i4096 %long to iN
  ret iN %amount
}

define internal void @put.word(ptr addrspace(1) %io, i32 %number, i64 %value) {
  %address = call ptr addrspace(1) @word(ptr addrspace(1) %io, i32 %number)
  store i64 %value, ptr addrspace(1) %address, align 8
  ret void
}

define internal void @put.bit(ptr addrspace(1) %io, i32 %number, i1 %value) {
  %word = zext i1 %value to i64
  call void @put.word(ptr addrspace(1) %io, i32 %number, i64 %word)
  ret void
}

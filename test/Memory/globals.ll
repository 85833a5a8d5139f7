; A global whose type or initializer the emitters mishandle becomes plain storage with the same bytes.
; RUN: %opt -passes=spirv-legalize-globals -S %s | FileCheck %s
; RUN: %check
; RUN: %check --limb-bits=32
; It needs a variable in global memory.
; UNSUPPORTED: rusticl

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK: @wide = internal addrspace(2) constant [4 x i64] [i64 -2, i64 -1, i64 3, i64 1], align 16
@wide = internal addrspace(2) constant [2 x i128] [i128 -2, i128 18446744073709551619], align 16
; CHECK: @odd = internal addrspace(1) constant [2 x i32] [i32 16777215, i32 5], align 4
@odd = internal addrspace(1) constant [2 x i24] [i24 -1, i24 5], align 4
; CHECK: @record = internal addrspace(1) constant [2 x i64] [i64 4575657221408423937, i64 1099511627774], align 8
@record = internal addrspace(1) constant { i1, float, i40 } { i1 true, float 1.0, i40 -2 }, align 8
; Lanes that are not whole bytes are packed.
; CHECK: @lanes = internal addrspace(1) constant [2 x i8] c"!\03", align 1
@lanes = internal addrspace(1) constant <3 x i4> <i4 1, i4 2, i4 3>, align 1
; CHECK: @padded = internal addrspace(1) constant [4 x i8] c"a\00\00b", align 1
@padded = internal addrspace(1) constant { i8, [2 x i8], i8 } { i8 97, [2 x i8] undef, i8 98 }, align 1
; CHECK: @state = addrspace(1) global [128 x i64] zeroinitializer, align 8
@state = addrspace(1) global [64 x i65] zeroinitializer, align 8
; CHECK: @legal = internal addrspace(1) constant { i32, float } { i32 1, float 2.0
@legal = internal addrspace(1) constant { i32, float } { i32 1, float 2.0 }

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %index = and i64 %x, 1
  %wide.at = getelementptr i128, ptr addrspace(2) @wide, i64 %index
  %wide = load i128, ptr addrspace(2) %wide.at, align 16
  %wide.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i128 %wide, ptr addrspace(1) %wide.to, align 8
  %odd.at = getelementptr i24, ptr addrspace(1) @odd, i64 %index
  %odd = load i24, ptr addrspace(1) %odd.at
  %odd.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i24 %odd, ptr addrspace(1) %odd.to, align 8
  %record = load volatile { i1, float, i40 }, ptr addrspace(1) @record
  %record.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 11)
  store { i1, float, i40 } %record, ptr addrspace(1) %record.to, align 8
  %lanes = load volatile <3 x i4>, ptr addrspace(1) @lanes, align 1
  %bytes = zext <3 x i4> %lanes to <3 x i16>
  %bytes.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 13)
  store <3 x i16> %bytes, ptr addrspace(1) %bytes.to, align 8
  %end = mul i64 %index, 3
  %letter.at = getelementptr i8, ptr addrspace(1) @padded, i64 %end
  %letter = load i8, ptr addrspace(1) %letter.at
  %letter.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 14)
  store i8 %letter, ptr addrspace(1) %letter.to, align 8

  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i65, ptr addrspace(1) @state, i64 %id
  %zero = load volatile i65, ptr addrspace(1) %own
  %signed = sext i64 %x to i65
  %sum = add i65 %zero, %signed
  store volatile i65 %sum, ptr addrspace(1) %own
  %kept = load volatile i65, ptr addrspace(1) %own
  %kept.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 15)
  store i65 %kept, ptr addrspace(1) %kept.to, align 8
  ret void
}

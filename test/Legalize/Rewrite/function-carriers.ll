; Each parameter and result travels as one carrier. Modules link by these types, so they must never change.
; RUN: %opt -passes=spirv-legalize-types -S %s | FileCheck %s --check-prefixes=CHECK,BY64
; RUN: %opt -passes='spirv-legalize-types<limb-bits=32>' -S %s | FileCheck %s --check-prefixes=CHECK,BY32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: declare i1 @legal(i8, i32, half, double, <4 x i1>, <3 x i16>, ptr, { i32, [2 x float] })
declare i1 @legal(i8, i32, half, double, <4 x i1>, <3 x i16>, ptr, { i32, [2 x float] })

; CHECK: declare i8 @short(i8, i16, i32, i32)
declare i2 @short(i7, i9, i17, i31)

; BY64: declare i64 @middle(i64, i64)
; BY32: declare [2 x i32] @middle([2 x i32], [2 x i32])
declare i33 @middle(i63, i64)

; BY64: declare [2 x i64] @wide([2 x i64], [2 x i64], [3 x i64], [64 x i64])
; BY32: declare [3 x i32] @wide([3 x i32], [4 x i32], [5 x i32], [128 x i32])
declare i65 @wide(i96, i128, i129, i4096)

; CHECK: declare i32 @byte_triple(i32)
declare <3 x i8> @byte_triple(<3 x i8>)

; BY64: declare { float } @vectors({ i8, i8, i8, i8, i8 }, { i32, i32 }, <2 x i64>)
; BY32: declare { float } @vectors({ i8, i8, i8, i8, i8 }, { i32, i32 }, { i32, i32, i32, i32 })
declare <1 x float> @vectors(<5 x i8>, <2 x i24>, <2 x i64>)

; BY64: declare { i64, i64, i1 } @aggregates({ i32, i32, float, <2 x i16> })
; BY32: declare { i32, i32, i32, i32, i1 } @aggregates({ i32, i32, float, <2 x i16> })
declare { i128, i1 } @aggregates({ [2 x i24], { float, <2 x i16> } })

; A pointer in an aggregate travels as a number.
; BY64: declare { i64, i32 } @pointers({ i64, i64 })
; BY32: declare { <2 x i32>, i32 } @pointers({ <2 x i32>, <2 x i32> })
declare { ptr addrspace(1), i32 } @pointers(<2 x ptr>)

; An empty parameter keeps its place.
; CHECK: declare void @empty(i8, i8, i32)
declare {} @empty({}, [0 x i32], i32)

; A builtin keeps its signature.
; CHECK: declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z13get_global_idj(i32)

; An extension still holds for a carrier of one limb.
; CHECK: declare signext i32 @extended(i8 zeroext, [{{[24]}} x i{{64|32}}], ptr noundef)
declare noundef signext i24 @extended(i3 noundef zeroext, i128 noundef signext, ptr noundef)

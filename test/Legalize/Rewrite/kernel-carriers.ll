; A host sets each argument at its own index, with the same bytes at either limb width.
; RUN: %opt -passes=spirv-legalize-types -S %s | FileCheck %s --check-prefixes=CHECK,BY64
; RUN: %opt -passes='spirv-legalize-types<limb-bits=32>' -S %s | FileCheck %s --check-prefixes=CHECK,BY32
; DEFINE: %{launch} = --check --global 1 --arg 'u64[24]=random' --arg u8=1 --arg i2=-2 --arg i24=-5 --arg i40=-6 \
; DEFINE:   --arg i64=-7 --arg i65=-8 --arg i128=0x0102030405060708090a0b0c0d0e0f10 --arg i129=-9 \
; DEFINE:   --arg '{u8=1,u64=2}' --arg '{u16=3,u16=4,u16=5}' --arg '{u64=6,u64=7}' --arg '{u8=1,u8=2,u8=3,u8=0}' --arg i32=11
; RUN: spirv-legalize %s %{launch}
; RUN: spirv-legalize %s %{launch} --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK:     define spir_kernel void @run(ptr addrspace(1) %out, i8 %bool, i8 %i2, i32 %i24,
; BY64-SAME:   i64 %i40, i64 %i64,
; BY64-SAME:   ptr byval({ [2 x i64] }) align 8 %i65, ptr byval({ [2 x i64] }) align 8 %i128,
; BY64-SAME:   ptr byval({ [3 x i64] }) align 8 %i129, ptr byval({ [2 x i64] }) align 8 %struct,
; BY64-SAME:   ptr byval({ [3 x i16] }) align 2 %array, <2 x i64> %longs,
; BY32-SAME:   ptr byval({ [2 x i32] }) align 4 %i40, ptr byval({ [2 x i32] }) align 4 %i64,
; BY32-SAME:   ptr byval({ [4 x i32] }) align 4 %i65, ptr byval({ [4 x i32] }) align 4 %i128,
; BY32-SAME:   ptr byval({ [6 x i32] }) align 4 %i129, ptr byval({ [4 x i32] }) align 4 %struct,
; BY32-SAME:   ptr byval({ [3 x i16] }) align 2 %array, ptr byval({ [4 x i32] }) align 4 %longs,
; CHECK-SAME:  <3 x i8> %color, i32 %last)
define spir_kernel void @run(ptr addrspace(1) %out, i1 %bool, i2 signext %i2, i24 %i24, i40 %i40, i64 %i64, i65 %i65, i128 noundef %i128, i129 %i129, { i8, i64 } %struct, [3 x i16] %array, <2 x i64> %longs, <3 x i8> %color, i32 %last) {
  %1 = insertvalue { i1, i2, i24, i40, i64, i65, i128, i129 } poison, i1 %bool, 0
  %2 = insertvalue { i1, i2, i24, i40, i64, i65, i128, i129 } %1, i2 %i2, 1
  %3 = insertvalue { i1, i2, i24, i40, i64, i65, i128, i129 } %2, i24 %i24, 2
  %4 = insertvalue { i1, i2, i24, i40, i64, i65, i128, i129 } %3, i40 %i40, 3
  %5 = insertvalue { i1, i2, i24, i40, i64, i65, i128, i129 } %4, i64 %i64, 4
  %6 = insertvalue { i1, i2, i24, i40, i64, i65, i128, i129 } %5, i65 %i65, 5
  %7 = insertvalue { i1, i2, i24, i40, i64, i65, i128, i129 } %6, i128 %i128, 6
  %8 = insertvalue { i1, i2, i24, i40, i64, i65, i128, i129 } %7, i129 %i129, 7
  store { i1, i2, i24, i40, i64, i65, i128, i129 } %8, ptr addrspace(1) %out
  %struct.to = getelementptr i64, ptr addrspace(1) %out, i32 12
  store { i8, i64 } %struct, ptr addrspace(1) %struct.to
  %array.to = getelementptr i64, ptr addrspace(1) %out, i32 14
  store [3 x i16] %array, ptr addrspace(1) %array.to
  %longs.to = getelementptr i64, ptr addrspace(1) %out, i32 16
  store <2 x i64> %longs, ptr addrspace(1) %longs.to
  %color.to = getelementptr i64, ptr addrspace(1) %out, i32 18
  store <3 x i8> %color, ptr addrspace(1) %color.to
  %last.to = getelementptr i64, ptr addrspace(1) %out, i32 19
  store i32 %last, ptr addrspace(1) %last.to
  ret void
}

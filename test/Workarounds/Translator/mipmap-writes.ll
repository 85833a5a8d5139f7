; The validator rejects what the translator makes of this write, and the back end writes the level as the texel.
; RUN: %exits 1 spirv-legalize %s -o %t.spv 2>&1 | FileCheck %s
; RUN: not %opt -passes=spirv-legalize %s -disable-output 2>&1 | FileCheck %s
; RUN: %if translator %{ %exits 3 spirv-legalize %s -o %t.spv --no-workaround=mipmap-writes 2>&1 | grep 'Image Operand Lod' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iiDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, i32, <4 x float>)

; CHECK: 'paint': no emitter makes a valid module of '_Z12write_imagef{{.*}}', which writes to a level of a mipmap
define spir_kernel void @paint(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %image, <2 x i32> %where, i32 %level, <4 x float> %texel) {
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iiDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %image, <2 x i32> %where, i32 %level, <4 x float> %texel)
  ret void
}

; The validator rejects what the translator makes of these calls, and the back end loses the level and the gradients.
; RUN: %exits 1 spirv-legalize %s -o %t.spv 2>&1 | FileCheck %s
; RUN: not %opt -passes=spirv-legalize %s -disable-output 2>&1 | FileCheck %s
; RUN: %if translator %{ for name in paint with_gradients; do llvm-extract --func=$name %s \
; RUN:   | %exits 3 spirv-legalize - -o %t.spv --no-workaround=mipmap-operands 2>&1 | grep 'Image Operand' || exit; done %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iiDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, i32, <4 x float>)

; CHECK: 'paint': no emitter makes a valid module of '_Z12write_imagef{{.*}}', which writes to a level of a mipmap
define spir_kernel void @paint(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %image, <2 x i32> %where, i32 %level, <4 x float> %texel) {
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iiDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %image, <2 x i32> %where, i32 %level, <4 x float> %texel)
  ret void
}

declare spir_func <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_fS1_S1_(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <4 x float>, <4 x float>, <4 x float>)

; CHECK: 'with_gradients': no emitter can express the gradients of '_Z11read_imagef{{.*}}' on a 3D image
define spir_func <4 x float> @with_gradients(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <4 x float> %where, <4 x float> %slope) {
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_fS1_S1_(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <4 x float> %where, <4 x float> %slope, <4 x float> %slope)
  ret <4 x float> %texel
}

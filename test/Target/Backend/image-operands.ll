; The back end would read level 0 whatever the gradients are, and write SPIR-V's mask of operands as an id.
; RUN: not %opt -passes='spirv-legalize<emitter=backend>' %s -disable-output 2>&1 | FileCheck %s
; RUN: %opt -passes='spirv-legalize<emitter=translator>' %s -disable-output
; DEFINE: %{bare} = llvm-extract --func=with_gradients %s | spirv-legalize - --driver=none --emit=spirv-asm --no-workaround=image-operands
; RUN: %if backend %{ %{bare} > %t && not grep Grad %t %} \
; RUN: %else %{ spirv-legalize %s --emit=spirv-asm | grep 'OpImageSampleExplicitLod .* Grad' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_fS1_S1_(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>, <2 x float>, <2 x float>)
declare spir_func <4 x i32> @_Z23__spirv_ImageRead_Rint414ocl_image2d_roDv2_ii(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>, i32)

; CHECK: 'with_gradients': the back end loses the gradients or other image operands of '_Z11read_imagef
define spir_func <4 x float> @with_gradients(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x float> %where, <2 x float> %dx, <2 x float> %dy) {
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_fS1_S1_(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x float> %where, <2 x float> %dx, <2 x float> %dy)
  ret <4 x float> %texel
}

; CHECK: 'with_mask': the back end loses the gradients or other image operands of '_Z23__spirv_ImageRead
define spir_func <4 x i32> @with_mask(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> %where) {
  %texel = call spir_func <4 x i32> @_Z23__spirv_ImageRead_Rint414ocl_image2d_roDv2_ii(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> %where, i32 4096)
  ret <4 x i32> %texel
}

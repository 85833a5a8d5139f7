; The back end drops the level of a read, gives SPIR-V's number for a channel type, and no 0 after a volume's size.
; Back end 21 leaves `get_image_channel_data_type` as an import, which the default refuses and pocl has.
; DEFINE: %{compile} = spirv-legalize --driver=none
; RUN: %opt -passes=spirv-legalize-image-builtins -S %s | FileCheck %s
; RUN: %{compile} %s --emit=spirv-asm | FileCheck %s --check-prefix=LEVEL
; RUN: %if backend %{ %{compile} %s --emit=spirv-asm --no-workaround=image-builtins | not FileCheck %s --check-prefix=LEVEL %}

; pocl has no mipmaps, so the run reads level 0. The words are the size, CL_FLOAT, and the bits of the texel's 68.0.
; DEFINE: %{run} = env OCL_ICD_VENDORS=%build/libexec/spirv-legalize/vendors %python %root/test/Inputs/run-with-image.py %t.spv
; RUN: llvm-extract --func=run %s | %{compile} - -o %t.spv && %{run} | grep -x '4 3 2 0 4318 1116209152 0 0'
; RUN: %if backend %{ llvm-extract --func=run %s | %{compile} - -o %t.spv --no-workaround=image-builtins && %{run} | grep '%if !llvm-22+ %{^4 3 2 2%} %else %{ 14 1116209152%}' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func <4 x i32> @_Z13get_image_dim14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0))
declare spir_func i32 @_Z27get_image_channel_data_type14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0))
declare spir_func <4 x float> @_Z11read_imagef14ocl_image3d_roDv4_i(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0), <4 x i32>)
declare spir_func <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_ff(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <4 x float>, float)

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io, target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image) {
  ; CHECK:      [[WIDTH:%.*]] = call spir_func i32 @_Z15get_image_width14ocl_image3d_ro(
  ; CHECK-NEXT: insertelement <4 x i32> zeroinitializer, i32 [[WIDTH]], i64 0
  ; CHECK:      @_Z15get_image_depth14ocl_image3d_ro(
  %size = call spir_func <4 x i32> @_Z13get_image_dim14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image)
  store <4 x i32> %size, ptr addrspace(1) %io, align 16
  ; CHECK:      [[TYPE:%.*]] = call spir_func i32 @_Z27get_image_channel_data_type
  ; CHECK-NEXT: icmp ult i32 [[TYPE]], 4304
  ; CHECK-NEXT: add i32 [[TYPE]], 4304
  %type = call spir_func i32 @_Z27get_image_channel_data_type14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image)
  %type.to = getelementptr i32, ptr addrspace(1) %io, i64 4
  store i32 %type, ptr addrspace(1) %type.to, align 4
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image3d_roDv4_i(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image, <4 x i32> <i32 1, i32 1, i32 1, i32 0>)
  %red = extractelement <4 x float> %texel, i32 0
  %red.to = getelementptr i32, ptr addrspace(1) %io, i64 5
  store float %red, ptr addrspace(1) %red.to, align 4
  ret void
}

; CHECK-LABEL: @at_level(
; CHECK-NEXT:    [[SAMPLED:%.*]] = call spir_func {{.*}} @_Z20__spirv_SampledImage
; CHECK-NEXT:    @_Z38__spirv_ImageSampleExplicitLod_Rfloat4{{.*}} [[SAMPLED]], <4 x float> %where, i32 2, float %level)
; LEVEL: [[LEVEL:%[^ ]+]] = OpFunctionParameter %float
; LEVEL: OpImageSampleExplicitLod {{.*}} Lod [[LEVEL]]{{$}}
define spir_func <4 x float> @at_level(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <4 x float> %where, float %level) {
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_ff(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <4 x float> %where, float %level)
  ret <4 x float> %texel
}

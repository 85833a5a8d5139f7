; The plugin leaves a module of another target alone, so one command line can serve host and device.
; RUN: %opt -mtriple=x86_64-unknown-linux-gnu -passes=spirv-legalize -S %s | FileCheck %s --check-prefix=ALONE
; RUN: %opt -mtriple=nvptx64-nvidia-cuda -passes='default<O2>' -S %s | FileCheck %s --check-prefix=ALONE
; RUN: %opt -mtriple=spirv-unknown-vulkan1.3-compute -passes=spirv-legalize -S %s | FileCheck %s --check-prefix=ALONE
; RUN: %opt -mtriple=spir-unknown-unknown -passes=spirv-legalize -S %s | FileCheck %s
; RUN: %opt -mtriple=spir64-unknown-unknown -passes='default<O2>' -S %s | FileCheck %s
; RUN: %opt -mtriple=spirv32-unknown-unknown -passes=spirv-legalize -S %s | FileCheck %s
; RUN: %opt -mtriple=spirv64v1.2-unknown-unknown -passes=spirv-legalize -S %s | FileCheck %s

; ALONE: mul i128
; CHECK: define {{.*}}[2 x i64] @product({{.*}} %a, {{.*}} %b)
define i128 @product(i128 %a, i128 %b) {
  %product = mul i128 %a, %b
  ret i128 %product
}

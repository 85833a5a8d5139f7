; Intel's CPU runtime is wrong, or crashes, where it vectorizes these kernels. A hint stops it, in them alone.
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s
; RUN: %if intel-cpu %{ %shows-fault tool --kernel=chooses_variable %} %else %{ %check --kernel=chooses_variable %}
; RUN: %if intel-cpu %{ %shows-fault tool --kernel=chooses_call %} %else %{ %check --kernel=chooses_call %}
; Which of the two shows depends on the width of the processor's vectors.
; SYMPTOM: {{Running pass "simplifycfg|on the host, the legalized IR is right}}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

define internal void @write(ptr %pair, i64 %x) noinline {
  %second = getelementptr i64, ptr %pair, i64 1
  store i64 %x, ptr %second
  ret void
}

define internal i64 @read(ptr %pair) noinline {
  %second = getelementptr i64, ptr %pair, i64 1
  %x = load i64, ptr %second
  ret i64 %x
}

define internal i64 @either_variable(i64 %x) noinline {
  %varying = alloca [2 x i64]
  %uniform = alloca [2 x i64]
  call void @write(ptr %varying, i64 %x)
  call void @write(ptr %uniform, i64 3)
  %odd = trunc i64 %x to i1
  %pair = select i1 %odd, ptr %varying, ptr %uniform
  %y = call i64 @read(ptr %pair)
  ret i64 %y
}

; CHECK: @chooses_variable({{.*}} !vec_type_hint
define spir_kernel void @chooses_variable(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %y = call i64 @either_variable(i64 %x)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %y)
  ret void
}

define internal i128 @square(i64 %x) noinline {
  %wide = zext i64 %x to i128
  %y = mul i128 %wide, %wide
  ret i128 %y
}

define internal i128 @negate(i64 %x) noinline {
  %wide = zext i64 %x to i128
  %y = sub i128 0, %wide
  ret i128 %y
}

define internal i64 @either_call(i64 %x) noinline {
  %odd = trunc i64 %x to i1
  br i1 %odd, label %squaring, label %negating
squaring:
  %square = call i128 @square(i64 %x)
  br label %join
negating:
  %negative = call i128 @negate(i64 %x)
  br label %join
join:
  %y = phi i128 [ %square, %squaring ], [ %negative, %negating ]
  %high = lshr i128 %y, 50
  %word = trunc i128 %high to i64
  ret i64 %word
}

; CHECK: @chooses_call({{.*}} !vec_type_hint
define spir_kernel void @chooses_call(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %word = call i64 @either_call(i64 %x)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %word)
  ret void
}

; All items choose the same variable here, but callees write and read the variables.
; RUN: %check --kernel=chooses_alike
; CHECK: @chooses_alike({{.*}} !vec_type_hint
define spir_kernel void @chooses_alike(ptr addrspace(1) %io) {
  %varying = alloca [2 x i64]
  %uniform = alloca [2 x i64]
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  call void @write(ptr %varying, i64 %x)
  call void @write(ptr %uniform, i64 3)
  %group = call spir_func i64 @_Z12get_group_idj(i32 0)
  %odd = trunc i64 %group to i1
  %pair = select i1 %odd, ptr %varying, ptr %uniform
  %y = call i64 @read(ptr %pair)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %y)
  ret void
}

; Without callees, such a choice is safe.
; RUN: %check --kernel=chooses_in_place
; CHECK: @chooses_in_place(ptr addrspace(1) %io) {
define spir_kernel void @chooses_in_place(ptr addrspace(1) %io) {
  %varying = alloca [2 x i64]
  %uniform = alloca [2 x i64]
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  store volatile i64 %x, ptr %varying
  store volatile i64 3, ptr %uniform
  %group = call spir_func i64 @_Z12get_group_idj(i32 0)
  %odd = trunc i64 %group to i1
  %pair = select i1 %odd, ptr %varying, ptr %uniform
  %y = load volatile i64, ptr %pair
  call void @put(ptr addrspace(1) %io, i32 8, i64 %y)
  ret void
}

declare spir_func i64 @_Z12get_group_idj(i32)

; CHECK: @plain(ptr addrspace(1) %io) {
define spir_kernel void @plain(ptr addrspace(1) %io) {
  %pair = alloca [2 x i64]
  call void @write(ptr %pair, i64 3)
  %x = call i64 @read(ptr %pair)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %x)
  ret void
}

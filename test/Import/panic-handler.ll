; Rust's panic handler runs if it has an effect, even if it then spins. The report has the line of the panic.
; With link-time optimization `core` is in the module, and the handler can read its argument.
; DEFINE: %{run} = spirv-legalize - --entry=run --run --global 2 --arg 'u32[]=1,9'
; RUN: cat %s | %exits 4 %{run} 2>&1 | FileCheck %s -DLINE=7
; RUN: sed '/^define.*bounds_check/,/^}/d; s/^;PLAIN //; s/load i32, ptr %info/add i32 0, 0/' %s | %exits 4 %{run} 2>&1 | FileCheck %s -DLINE=0
; RUN: sed '/^define.*bounds_check/,/^}/d; s/^;PLAIN //' %s | %exits 1 %{run} 2>&1 | grep 'the panic handler reads its PanicInfo'
; RUN: cat %s | %exits 4 spirv-legalize - --entry=run --kernel=run --check --global 2 --arg 'u32[]=1,9' | grep ^match

; CHECK-DAG: handler: [[LINE]]
; CHECK-DAG: error: work-item 1 of 'run' failed: panic (index out of bounds) at main.rs:7
; CHECK:     = 2, 9{{$}}

target triple = "x86_64-unknown-linux-gnu"

@file = private constant [8 x i8] c"main.rs\00"
@location = private constant <{ ptr, i64, i32, i32 }> <{ ptr @file, i64 7, i32 7, i32 5 }>, align 8
@format = private constant [13 x i8] c"handler: %u\0A\00"

declare i64 @get_global_id(i32)
declare i32 @printf(ptr, ...)

define void @_RNvCsfLfy6EI15iL_7___rustc17rust_begin_unwind(ptr %info) noreturn {
  %line = load i32, ptr %info
  call i32 (ptr, ...) @printf(ptr @format, i32 %line)
  br label %spin
spin:
  br label %spin
}

;PLAIN declare void @_RNvNtCs1_4core9panicking18panic_bounds_check(i64, i64, ptr) cold noreturn
define void @_RNvNtCs1_4core9panicking18panic_bounds_check(i64 %at, i64 %length, ptr %place) cold noreturn {
  %info = alloca i32
  %field = getelementptr i8, ptr %place, i64 16
  %line = load i32, ptr %field
  store i32 %line, ptr %info
  call void @_RNvCsfLfy6EI15iL_7___rustc17rust_begin_unwind(ptr %info)
  unreachable
}

define void @run(ptr %all) {
  %id = call i64 @get_global_id(i32 0)
  %own = getelementptr i32, ptr %all, i64 %id
  %x = load i32, ptr %own
  %inside = icmp ult i32 %x, 4
  br i1 %inside, label %good, label %bad
bad:
  call void @_RNvNtCs1_4core9panicking18panic_bounds_check(i64 9, i64 4, ptr @location)
  unreachable
good:
  %next = add i32 %x, 1
  store i32 %next, ptr %own
  ret void
}

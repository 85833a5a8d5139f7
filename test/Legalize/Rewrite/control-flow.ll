; A phi, a select or a freeze becomes one for each limb. The blocks stay as they are, in any order.
; RUN: %at-width 65 | %opt -passes=spirv-legalize-types -S \
; RUN:   | FileCheck %s --implicit-check-not='= phi' --implicit-check-not='i65 %'
; RUN: %check-widths 2,24,65,200

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL:   @test.i65(
; CHECK:         done:
; CHECK-COUNT-2:   = phi i64
; CHECK:         latch:
; CHECK-COUNT-2:   select i1 %{{.*}}, i64
; CHECK:         loop:
; CHECK-NEXT:      %i = phi i32
; CHECK-COUNT-6:   = phi i64
define void @test.iN(ptr addrspace(1) %io) {
entry:
  %first = call iN @get(ptr addrspace(1) %io, i32 0)
  %second = call iN @get(ptr addrspace(1) %io, i32 1)
  %choice = call i64 @get.word(ptr addrspace(1) %io, i32 2)
  %low = and i64 %choice, 7
  switch i64 %low, label %loop [ i64 1, label %done
                                 i64 2, label %done ]
done:
  %result = phi iN [ %first, %entry ], [ %first, %entry ], [ %chosen, %latch ]
  %frozen = freeze iN %result
  call void @put(ptr addrspace(1) %io, i32 8, iN %frozen)
  ret void
latch:
  %odd = trunc iN %b to i1
  %sum = add iN %a, %b
  %chosen = select i1 %odd, iN %sum, iN %a
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 5
  br i1 %more, label %loop, label %done
loop:
  ; Phis read each other's old values, and one has no value at first.
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %a = phi iN [ %first, %entry ], [ %b, %latch ]
  %b = phi iN [ %second, %entry ], [ %chosen, %latch ]
  %earlier = phi iN [ poison, %entry ], [ %a, %latch ]
  %started = icmp ne i32 %i, 0
  %defined = select i1 %started, iN %earlier, iN -1
  %halved = ashr iN %defined, 1
  call void @put(ptr addrspace(1) %io, i32 9, iN %halved)
  br label %latch
}

; A switch that enters a loop at two places, written with its blocks out of order.
; RUN: falx-opt --passes=spirv-simplify-control-flow %s | FileCheck %s \
; RUN:   --implicit-check-not=switch --implicit-check-not=freeze --implicit-check-not=poison \
; RUN:   --implicit-check-not=unreachable
; RUN: falx-opt --emit-spirv %s | spirv-val -

; CHECK: irr.guard:
define void @falx_kernel(ptr %closure) {
entry:
  %data = load ptr, ptr %closure
  br label %choose
left:
  %a = load volatile i32, ptr %data
  %stop = icmp eq i32 %a, %mode
  br i1 %stop, label %done, label %right
right:
  %b = phi i32 [ poison, %choose ], [ %a, %left ]
  %fixed = freeze i32 %b
  store volatile i32 %fixed, ptr %data
  br label %left
choose:
  %mode = load i32, ptr %data
  switch i32 %mode, label %never [ i32 0, label %left
                                   i32 5, label %right
                                   i32 9, label %done ]
never:
  unreachable
done:
  ret void
}

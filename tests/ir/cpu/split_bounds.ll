; RUN: falx-opt --passes=prepare,bind-launch,choose-layout,split-bounds --kind=range --layout=8x1 %s \
; RUN:   | FileCheck %s

; CHECK: [[WHOLE:%.*]] = call i1 @falx.whole_chunk(
; CHECK: br i1 [[WHOLE]], label %{{.*}}, label %edge
; The original keeps its check, behind the one for the end of the range.
; CHECK: br i1 %inside, label %work,
; CHECK: {{^}}edge:
; CHECK: icmp ult
; CHECK: br i1
; The copy has neither.
; CHECK-NOT: br i1
; CHECK: {{^}}work.inside:
; CHECK: store float
define void @falx_kernel(ptr %closure) {
  %x = load ptr, ptr %closure
  %y.field = getelementptr inbounds i8, ptr %closure, i64 8
  %y = load ptr, ptr %y.field
  %n.field = getelementptr inbounds i8, ptr %closure, i64 16
  %n = load i64, ptr %n.field
  %i = call i64 @__falx_global_id(i32 0)
  %inside = icmp ult i64 %i, %n
  br i1 %inside, label %work, label %done
work:
  %x.i = getelementptr float, ptr %x, i64 %i
  %value = load float, ptr %x.i
  %scaled = fmul float %value, 3.0
  %y.i = getelementptr float, ptr %y, i64 %i
  store float %scaled, ptr %y.i
  br label %done
done:
  ret void
}

declare i64 @__falx_global_id(i32)

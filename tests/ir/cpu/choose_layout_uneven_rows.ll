; RUN: falx-opt --passes=prepare,bind-launch,choose-layout --kind=range --dimensions=2 --isa=avx2 %s \
; RUN:   | FileCheck %s

; Each row starts the loop at its own place and leaves it at its own time.
; CHECK: ; layout: {{[0-9]+x1@0|[0-9]+x[0-9]@1}}
define void @falx_kernel(ptr %closure) {
entry:
  %data = load ptr, ptr %closure
  %x = call i64 @__falx_global_id(i32 0)
  %y = call i64 @__falx_global_id(i32 1)
  %weight = uitofp i64 %y to float
  br label %round
round:
  %k = phi i64 [ %y, %entry ], [ %next, %latch ]
  %before = phi float [ 0.0, %entry ], [ %more, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %round ], [ %j.next, %inner ]
  %sum = phi float [ %before, %round ], [ %more, %inner ]
  %at = getelementptr [1000 x float], ptr %data, i64 %j, i64 %x
  %value = load float, ptr %at
  %root = call float @llvm.sqrt.f32(float %value)
  %more = call float @llvm.fmuladd.f32(float %root, float %weight, float %sum)
  %j.next = add nuw nsw i64 %j, 1
  %last = icmp eq i64 %j.next, 1000
  br i1 %last, label %latch, label %inner
latch:
  %next = add nuw nsw i64 %k, 25
  %ended = icmp ugt i64 %next, 5000
  br i1 %ended, label %done, label %round
done:
  %own = getelementptr [1000 x float], ptr %data, i64 %y, i64 %x
  store float %more, ptr %own
  ret void
}

declare i64 @__falx_global_id(i32)

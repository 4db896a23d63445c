; RUN: falx-opt --passes=prepare,cpu --kind=range --isa=avx512 --layout=16x1 %s | FileCheck %s

; Eight rounds of a walk along a row are one load for each lane.
; CHECK-COUNT-16: load <8 x float>
define void @falx_kernel(ptr %closure) {
start:
  %data = load ptr, ptr %closure
  %n.field = getelementptr inbounds i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__falx_global_id(i32 0)
  %offset = mul i64 %id, %n
  %row = getelementptr inbounds float, ptr %data, i64 %offset
  br label %round
round:
  %j = phi i64 [ 0, %start ], [ %next, %round ]
  %sum = phi float [ 0.0, %start ], [ %total, %round ]
  %own = getelementptr inbounds float, ptr %row, i64 %j
  %value = load float, ptr %own
  %total = fadd float %sum, %value
  %next = add nuw i64 %j, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %round, label %done
done:
  store float %total, ptr %row
  ret void
}

declare i64 @__falx_global_id(i32)

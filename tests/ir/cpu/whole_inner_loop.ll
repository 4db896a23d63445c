; RUN: falx-opt --passes=prepare,cpu --kind=range --dimensions=2 --isa=avx2 %s \
; RUN:   | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
; RUN: falx-opt --passes=prepare,cpu --kind=range --dimensions=2 --isa=avx512 %s \
; RUN:   | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter

; A matrix product with int indices: a scalar of one matrix times a vector of the other.
; CHECK-DAG: load float
; CHECK-DAG: load <{{8|16|32|64}} x float>
; CHECK-DAG: fmul <{{8|16|32|64}} x float>
; CHECK-DAG: store <{{8|16|32|64}} x float>
define void @falx_kernel(ptr %closure) {
start:
  %a = load ptr, ptr %closure
  %b.field = getelementptr inbounds i8, ptr %closure, i64 8
  %b = load ptr, ptr %b.field
  %c.field = getelementptr inbounds i8, ptr %closure, i64 16
  %c = load ptr, ptr %c.field
  %n.field = getelementptr inbounds i8, ptr %closure, i64 24
  %n = load i32, ptr %n.field
  %x = call i64 @__falx_global_id(i32 0)
  %y = call i64 @__falx_global_id(i32 1)
  %column = trunc i64 %x to i32
  %row = trunc i64 %y to i32
  %row.start = mul nsw i32 %row, %n
  br label %step
step:
  %k = phi i32 [ 0, %start ], [ %k.next, %step ]
  %sum = phi float [ 0.0, %start ], [ %sum.next, %step ]
  %a.index = add nsw i32 %row.start, %k
  %a.place = getelementptr inbounds float, ptr %a, i32 %a.index
  %left = load float, ptr %a.place
  %k.start = mul nsw i32 %k, %n
  %b.index = add nsw i32 %k.start, %column
  %b.place = getelementptr inbounds float, ptr %b, i32 %b.index
  %right = load float, ptr %b.place
  %product = fmul float %left, %right
  %sum.next = fadd float %sum, %product
  %k.next = add nsw i32 %k, 1
  %more = icmp slt i32 %k.next, %n
  br i1 %more, label %step, label %done
done:
  %c.index = add nsw i32 %row.start, %column
  %c.place = getelementptr inbounds float, ptr %c, i32 %c.index
  store float %sum.next, ptr %c.place
  ret void
}

declare i64 @__falx_global_id(i32)

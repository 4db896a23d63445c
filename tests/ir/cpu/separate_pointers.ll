; RUN: falx-opt --passes=bind-launch,separate-pointers,optimize-scalar --allocations=1,2 %s \
; RUN:   | FileCheck %s --check-prefix=APART
; RUN: falx-opt --passes=bind-launch,separate-pointers,optimize-scalar --allocations=1,1 %s \
; RUN:   | FileCheck %s --check-prefix=KEPT
; RUN: falx-opt --passes=bind-launch,separate-pointers,optimize-scalar --allocations=1 %s \
; RUN:   | FileCheck %s --check-prefix=KEPT
; RUN: sed 's/;barrier//' %s \
; RUN:   | falx-opt --passes=bind-launch,separate-pointers,optimize-scalar --allocations=1,2 - \
; RUN:   | FileCheck %s --check-prefix=KEPT
; RUN: falx-opt --passes=prepare,cpu %s | FileCheck %s --check-prefix=FOUND

; APART: {{^}}loop:
; APART-NOT: store
; APART: {{^}}done:
; APART: store

; KEPT: {{^}}loop:
; KEPT: store
; KEPT: {{^}}done:

; FOUND: @falx_compiled_kernel = {{.*}}, i32 0, i16 8, i16 1, i32 8, i16 8, i16 1, i32 0, i16 0,
define void @falx_kernel(ptr %closure) {
entry:
  %out = load ptr, ptr %closure
  %in.field = getelementptr inbounds i8, ptr %closure, i64 8
  %in = load ptr, ptr %in.field
  br label %loop

loop:
  %k = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = load i32, ptr %out
  %element = getelementptr inbounds i32, ptr %in, i64 %k
  %term = load i32, ptr %element
  %more = add i32 %sum, %term
  store i32 %more, ptr %out
  ;barrier call void @__falx_group_barrier()
  %next = add nuw nsw i64 %k, 1
  %is_last = icmp eq i64 %next, 5000
  br i1 %is_last, label %done, label %loop

done:
  ret void
}

declare void @__falx_group_barrier()

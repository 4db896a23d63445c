; RUN: falx-opt --passes=place-work-item-state %s | FileCheck %s

; CHECK: [[STATE:%.*]] = alloca [24 x i64]
; CHECK-NEXT: call void @llvm.memset{{.*}}[[STATE]], i8 0, i64 192
; CHECK-NEXT: store i32 1, ptr [[STATE]]
; CHECK-NEXT: load i32, ptr [[STATE]]
define void @falx_kernel(ptr %p) {
  %first = call ptr @__falx_work_item_state()
  store i32 1, ptr %first
  %second = call ptr @__falx_work_item_state()
  %value = load i32, ptr %second
  store i32 %value, ptr %p
  ret void
}

declare ptr @__falx_work_item_state()

; RUN: falx-opt --passes=classify-pointers %s | FileCheck %s

; CHECK: store volatile i1 true, ptr %captured
; CHECK: store volatile i1 false, ptr %captured
; CHECK: store volatile i1 true, ptr %captured
; CHECK: [[SIZE:%.*]] = call i64 @__falx_local_memory_size()
; CHECK: [[INSIDE:%.*]] = icmp ule i64 {{.*}}, [[SIZE]]
; CHECK: store volatile i1 [[INSIDE]], ptr %captured
define void @falx_kernel(ptr %closure) {
  %variable = alloca i32
  %captured = load ptr, ptr %closure
  %is_private = call i1 @__falx_is_in_space(ptr %variable, i32 2)
  store volatile i1 %is_private, ptr %captured
  %is_local = call i1 @__falx_is_in_space(ptr %captured, i32 1)
  store volatile i1 %is_local, ptr %captured
  %local = call ptr @__falx_local_memory()
  %element = getelementptr i32, ptr %local, i64 3
  %element_is_local = call i1 @__falx_is_in_space(ptr %element, i32 1)
  store volatile i1 %element_is_local, ptr %captured
  %unknown = load ptr, ptr %element
  %unknown_is_local = call i1 @__falx_is_in_space(ptr %unknown, i32 1)
  store volatile i1 %unknown_is_local, ptr %captured
  ret void
}

declare i1 @__falx_is_in_space(ptr, i32)
declare ptr @__falx_local_memory()

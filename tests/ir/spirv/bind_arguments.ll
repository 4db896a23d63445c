; A range guards itself and reads its true size from the launch; a trap sets the launch's flag.
; RUN: falx-opt --passes=spirv-bind-arguments --kind=range --dimensions=2 %s | FileCheck %s
; RUN: falx-opt --emit-spirv --kind=range --dimensions=2 %s | spirv-val -
; RUN: falx-opt --emit-spirv --kind=range --closure-size=4000 %s | spirv-val -

; CHECK-LABEL: define void @falx_kernel(ptr %0, ptr {{.*}} %1, ptr {{.*}} %2)
; CHECK: call i64 @__falx_global_id(i32 0)
; CHECK: icmp ult
; CHECK: call i64 @__falx_global_id(i32 1)
; CHECK: icmp ult
; CHECK: br i1 {{.*}}, label %body, label %padding
; CHECK-NOT: call {{.*}}@__falx_global_size
; CHECK: fail:
; CHECK: store i32 1
; CHECK-NEXT: ret void
define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %size = call i64 @__falx_global_size(i32 1)
  %small = icmp ult i64 %size, 4
  br i1 %small, label %fail, label %done
fail:
  call void @__falx_trap()
  ret void
done:
  store i64 %size, ptr %out
  ret void
}

declare i64 @__falx_global_size(i32)
declare void @__falx_trap()

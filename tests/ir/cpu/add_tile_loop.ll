; RUN: falx-opt --passes=prepare,bind-launch,vectorize,add-tile-loop,export --kind=range \
; RUN:   --dimensions=2 --layout=8x2 %s | FileCheck %s --implicit-check-not='call {{.*}}@__falx_'

; A tile is one chunk: 8 by 2 by 1.
; CHECK: @falx_compiled_kernel = constant {{.*}} { ptr @[[RUN:falx_kernel\.[^,]*]], ptr null, ptr null, i64 8, i64 2, i64 1,
; CHECK-NOT: define {{.*}} @falx_kernel(
; CHECK: define internal void @[[RUN]](
; CHECK-DAG: store <8 x i32>
; CHECK-DAG: mul nuw i64 %{{.*}}, 8
; CHECK-DAG: mul nuw i64 %{{.*}}, 2
define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %x = call i64 @__falx_global_id(i32 0)
  %y = call i64 @__falx_global_id(i32 1)
  %own = getelementptr [100 x i32], ptr %out, i64 %y, i64 %x
  store i32 1, ptr %own
  ret void
}

declare i64 @__falx_global_id(i32)

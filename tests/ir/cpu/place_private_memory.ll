; RUN: falx-opt --passes=bind-launch,place-private-memory %s \
; RUN:   | FileCheck %s --implicit-check-not='call void @llvm.mem'

; An array whose address escapes is whole for each lane.
; CHECK: [[OWN:%.*]] = getelementptr [32 x i8], ptr %escaping, i32
; Any other is interleaved: a[k * lane_count + lane].
; CHECK: store ptr [[OWN]], ptr %out
; CHECK: [[COUNT:%.*]] = call i32 @falx.lane_count()
; CHECK: [[START:%.*]] = mul {{.*}}, [[COUNT]]
; CHECK: [[LANE:%.*]] = call i32 @falx.lane()
; CHECK: [[INDEX:%.*]] = add {{.*}} [[START]], [[LANE]]
; CHECK: [[PLACE:%.*]] = getelementptr i32, ptr %a, i32 [[INDEX]]
; CHECK: store i32 7, ptr [[PLACE]]
define void @falx_kernel(ptr %closure) {
  %a = alloca [8 x i32]
  %escaping = alloca [8 x i32]
  %out = load ptr, ptr %closure
  %k = load i64, ptr %out
  store ptr %escaping, ptr %out
  %element = getelementptr i32, ptr %a, i64 %k
  store i32 7, ptr %element
  call void @llvm.memcpy(ptr %out, ptr align 4 %a, i64 32, i1 false)
  ret void
}

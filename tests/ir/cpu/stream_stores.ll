; RUN: falx-opt --passes=prepare,bind-launch,choose-streaming-stores,vectorize,add-tile-loop --kind=range \
; RUN:   --layout=16x1 --streaming-bytes=4 %s | FileCheck %s --implicit-check-not=nontemporal
; RUN: falx-opt --passes=prepare,bind-launch,choose-streaming-stores,vectorize,add-tile-loop --kind=range \
; RUN:   --layout=16x1 --streaming-bytes=8 %s | FileCheck %s --check-prefix=SMALL

; Only the array that is not read is streamed.
; CHECK-DAG: store <16 x float> {{.*}}, align 64, !nontemporal
; CHECK-DAG: call void @llvm.x86.sse.sfence()

; SMALL-NOT: {{nontemporal|sfence}}
define void @falx_kernel(ptr %closure) {
  %counts = load ptr, ptr %closure
  %second = getelementptr i8, ptr %closure, i64 8
  %out = load ptr, ptr %second
  %i = call i64 @__falx_global_id(i32 0)
  %count.place = getelementptr i32, ptr %counts, i64 %i
  %count = load i32, ptr %count.place
  %more = add i32 %count, 1
  store i32 %more, ptr %count.place
  %value = sitofp i32 %count to float
  %out.place = getelementptr float, ptr %out, i64 %i
  store float %value, ptr %out.place
  ret void
}

declare i64 @__falx_global_id(i32)

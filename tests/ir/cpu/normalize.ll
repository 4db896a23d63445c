; RUN: falx-opt --passes=bind-launch,normalize %s \
; RUN:   | FileCheck %s --implicit-check-not='x float>' --implicit-check-not='call void @llvm.assume'
; RUN: falx-opt --passes=bind-launch,normalize %s | opt -passes='print<cycles>' -disable-output 2>&1 \
; RUN:   | FileCheck %s --check-prefix=CYCLES
; RUN: falx-opt --passes=bind-launch,normalize,lower-owned-atomics %s \
; RUN:   | FileCheck %s --check-prefix=LOWERED

; CHECK-COUNT-2: fadd float
; CHECK: atomicrmw add ptr %{{.*}}, i32 1 syncscope("singlethread")
; CHECK: atomicrmw add ptr %out, i32 1 monotonic

; The loop is left with one way in.
; CYCLES: entries({{[^ ]+}})

; LOWERED-NOT: atomicrmw
; LOWERED: [[SUM:%.*]] = add i32 %{{.*}}, 1
; LOWERED: store i32 [[SUM]]
; LOWERED-NOT: call void @__falx_sub_group_barrier
; LOWERED: atomicrmw add ptr %out
define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %pair = load <2 x float>, ptr %out
  %twice = fadd <2 x float> %pair, %pair
  store <2 x float> %twice, ptr %out
  %tile = call ptr @__falx_local_memory()
  %old = atomicrmw add ptr %tile, i32 1 syncscope("workgroup") monotonic
  call void @__falx_sub_group_barrier(i32 1)
  %small = icmp ult i32 %old, 1000
  call void @llvm.assume(i1 %small)
  %first = icmp eq i32 %old, 0
  br i1 %first, label %top, label %middle
top:
  store i32 0, ptr %out
  br label %middle
middle:
  %count = atomicrmw add ptr %out, i32 1 syncscope("workgroup") monotonic
  %again = icmp ult i32 %count, 5
  br i1 %again, label %top, label %done
done:
  ret void
}

declare ptr @__falx_local_memory()
declare void @__falx_sub_group_barrier(i32)

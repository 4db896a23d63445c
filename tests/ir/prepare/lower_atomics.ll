; RUN: falx-opt --passes=lower-atomics %s | FileCheck %s --implicit-check-not='call {{.*}}atomic'

define void @falx_kernel(ptr %p) {
  %unknown = load i32, ptr %p
  ; A load cannot release, nor a store acquire.
  ; CHECK: load atomic i32, ptr %p syncscope("workgroup") acquire, align 4
  %1 = call i32 @__falx_atomic_32(i32 0, ptr %p, i32 0, i32 3, i32 2)
  ; CHECK: store atomic i64 7, ptr %p syncscope("device") release, align 8
  %2 = call i64 @__falx_atomic_64(i32 1, ptr %p, i64 7, i32 3, i32 3)
  ; CHECK: atomicrmw min ptr %p, i32 7 syncscope("subgroup") monotonic
  %3 = call i32 @__falx_atomic_32(i32 7, ptr %p, i32 7, i32 0, i32 0)
  ; CHECK: atomicrmw umax ptr %p, i32 7 seq_cst
  %4 = call i32 @__falx_atomic_32(i32 10, ptr %p, i32 7, i32 %unknown, i32 %unknown)
  ; CHECK: atomicrmw fadd ptr %p, float 1.000000e+00 monotonic
  %5 = call i32 @__falx_atomic_32(i32 11, ptr %p, i32 1065353216, i32 0, i32 4)
  ; CHECK: cmpxchg ptr %p, i32 1, i32 2 syncscope("device") release monotonic
  %6 = call i32 @__falx_compare_exchange_32(ptr %p, i32 1, i32 2, i32 2, i32 3)
  ; CHECK-NOT: fence
  call void @__falx_fence(i32 0, i32 3)
  ; CHECK: fence syncscope("workgroup") acq_rel
  call void @__falx_fence(i32 3, i32 2)
  ; CHECK: call void @__falx_group_barrier(i32 4)
  call void @__falx_group_barrier(i32 %unknown)
  ret void
}

declare i32 @__falx_atomic_32(i32, ptr, i32, i32, i32)
declare i64 @__falx_atomic_64(i32, ptr, i64, i32, i32)
declare i32 @__falx_compare_exchange_32(ptr, i32, i32, i32, i32)
declare void @__falx_fence(i32, i32)
declare void @__falx_group_barrier(i32)

; For a driver without sub-groups, only the lockstep entry is left.
; RUN: falx-opt --passes=spirv-narrow %s | FileCheck %s --implicit-check-not=Subgroup  --implicit-check-not=Shuffle --implicit-check-not="@falx_kernel("

; CHECK: define spir_kernel void @falx_kernel_lockstep(
; CHECK: ControlBarrier
define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %lane = call i32 @__falx_sub_group_local_id()
  %value = call i32 @__falx_shuffle_32(i32 %lane, i32 1)
  store i32 %value, ptr %out
  ret void
}

declare i32 @__falx_sub_group_local_id()
declare i32 @__falx_shuffle_32(i32, i32)

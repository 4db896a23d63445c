; The native entry shuffles and states its sub-group size; the lockstep entry does neither.
; RUN: falx-opt --emit-spirv --sub-group-size=16 %s > %t
; RUN: spirv-val %t
; RUN: spirv-dis --raw-id %t | FileCheck %s

; CHECK-DAG: OpEntryPoint Kernel [[NATIVE:%[0-9]+]] "falx_kernel"
; CHECK-DAG: OpEntryPoint Kernel [[LOCKSTEP:%[0-9]+]] "falx_kernel_lockstep"
; CHECK: OpExecutionMode [[NATIVE]] SubgroupSize 16
; CHECK-NOT: SubgroupSize 16
; CHECK: [[NATIVE]] = OpFunction
; CHECK: OpGroupNonUniformShuffle
; CHECK: [[LOCKSTEP]] = OpFunction
; CHECK-NOT: OpGroupNonUniformShuffle
; CHECK-COUNT-2: OpControlBarrier
; CHECK-NOT: OpGroupNonUniformShuffle
define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %lane = call i32 @__falx_sub_group_local_id()
  %other = xor i32 %lane, 1
  %value = call i32 @__falx_shuffle_32(i32 %lane, i32 %other)
  %slot = getelementptr i32, ptr %out, i32 %lane
  store i32 %value, ptr %slot
  ret void
}

declare i32 @__falx_sub_group_local_id()
declare i32 @__falx_shuffle_32(i32, i32)

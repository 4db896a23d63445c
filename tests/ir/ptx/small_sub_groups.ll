; A sub-group of eight is a segment of a warp, and waits only for its own lanes.
; RUN: falx-opt --passes=prepare,find-needs,ptx --group-size=64 --sub-group-size=8 %s | FileCheck %s

; CHECK: [[FIRST:%.*]] = and i32 %{{.*}}, 24
; CHECK: [[MEMBERS:%.*]] = shl {{.*}}i32 255, [[FIRST]]
; CHECK: @llvm.nvvm.shfl.sync.idx.i32(i32 [[MEMBERS]], i32 %{{.*}}, i32 3, i32 6175)
define void @falx_kernel(ptr %closure) {
  %x = load ptr, ptr %closure
  %lane = call i32 @__falx_sub_group_local_id()
  %other = call i32 @__falx_shuffle_32(i32 %lane, i32 3)
  store i32 %other, ptr %x
  ret void
}

declare i32 @__falx_sub_group_local_id()
declare i32 @__falx_shuffle_32(i32, i32)

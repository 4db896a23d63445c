; Work-items that can part ways before a barrier or a shuffle keep their own threads, even if a
; merge is forced.
; RUN: falx-opt --passes=prepare,find-needs,ptx --group-size=64 --merge=2 %s | FileCheck %s
; RUN: sed 's/^  call .*barrier.*/  call i32 @__falx_shuffle_32(i32 1, i32 2)/' %s \
; RUN:   | falx-opt --passes=prepare,find-needs,ptx --group-size=64 --merge=2 - | FileCheck %s

; CHECK: "nvvm.maxntid"="64"
define void @falx_kernel(ptr %closure) {
  %x = load ptr, ptr %closure
  %i = call i64 @__falx_local_id(i32 0)
  %is_active = icmp ult i64 %i, 40
  br i1 %is_active, label %work, label %done
work:
  store i64 %i, ptr %x
  call void @__falx_group_barrier(i32 2)
  br label %done
done:
  ret void
}

declare i64 @__falx_local_id(i32)
declare void @__falx_group_barrier(i32)
declare i32 @__falx_shuffle_32(i32, i32)

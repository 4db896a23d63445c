; Work-items that can part ways before a barrier keep their own threads, even if a merge is forced.
; RUN: falx-opt --passes=prepare,find-needs,ptx --group-size=64 --merge=2 %s | FileCheck %s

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

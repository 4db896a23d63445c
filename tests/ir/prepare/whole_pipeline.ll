; RUN: falx-opt --passes=prepare %s | FileCheck %s --implicit-check-not=alloca \
; RUN:   --implicit-check-not=define --implicit-check-not=unreachable --implicit-check-not=host_only
; Running it again changes nothing.
; RUN: diff <(falx-opt --passes=prepare %s | grep -v preds) \
; RUN:   <(falx-opt --passes=prepare,prepare %s | grep -v preds)

@message = private constant [10 x i8] c"host_only\00"

define internal i64 @id(i32 %axis) noinline optnone "target-cpu"="znver3" {
  %slot = alloca i32
  store i32 %axis, ptr %slot
  %on_device = call i1 @__falx_is_device()
  br i1 %on_device, label %device, label %host
device:
  %copy = load i32, ptr %slot
  %id = call i64 @__falx_global_id(i32 %copy)
  ret i64 %id
host:
  call void @host_only()
  ret i64 0
}

; CHECK: define void @falx_kernel(
; CHECK: call i64 @__falx_global_id(i32 1)
; CHECK: call void @__falx_trap()
; CHECK-NEXT: ret void
; CHECK: call void @__falx_group_barrier(i32 2)
; The device library's strlen.
; CHECK: load i8
define void @falx_kernel(ptr %p) {
  %i = call i64 @id(i32 1)
  %bad = icmp eq i64 %i, 5
  br i1 %bad, label %fail, label %go
fail:
  call void @__assert_fail(ptr @message, ptr @message, i32 1, ptr @message)
  unreachable
go:
  call void @__falx_group_barrier(i32 2)
  %length = call i64 @strlen(ptr %p)
  store i64 %length, ptr %p
  ret void
}

; CHECK: declare i64 @__falx_global_id(i32) [[PURE:#[0-9]+]]
; CHECK: declare void @__falx_group_barrier(i32) [[BARRIER:#[0-9]+]]
; CHECK-DAG: attributes [[PURE]] = { {{.*}}speculatable {{.*}}memory(none) }
; CHECK-DAG: attributes [[BARRIER]] = { convergent nounwind willreturn }
declare i64 @__falx_global_id(i32)
declare void @__falx_group_barrier(i32)
declare i1 @__falx_is_device()
declare void @__assert_fail(ptr, ptr, i32, ptr) noreturn
declare void @host_only()
declare i64 @strlen(ptr)

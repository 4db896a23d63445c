; Local memory may start at address 0, so only its generic address tells it from null.
; RUN: falx-opt --passes=spirv %s | FileCheck %s

; CHECK: ptrtoint ptr addrspace(4)
; CHECK: icmp eq i64
define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %local = call ptr @__falx_local_memory()
  %is_null = icmp eq ptr %local, null
  %flag = zext i1 %is_null to i32
  store i32 %flag, ptr %out
  ret void
}

declare ptr @__falx_local_memory()

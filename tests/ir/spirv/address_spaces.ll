; A captured pointer is global; one from memory, or one that has two origins, stays generic.
; RUN: falx-opt --passes=spirv %s | FileCheck %s
; RUN: falx-opt --emit-spirv %s | spirv-val -

; CHECK: define spir_kernel void @falx_kernel(ptr addrspace(3) %0, ptr byval({{.*}}) align 8 %1, ptr byval(
; CHECK: load i64, ptr addrspace(1)
; CHECK: load i32, ptr addrspace(4)
; CHECK: store i32 {{.*}}, ptr addrspace(3)
; CHECK: select i1 {{.*}}, ptr addrspace(4)
; CHECK: store i16 1, ptr addrspace(4)
define void @falx_kernel(ptr %closure) {
  %node = load ptr, ptr %closure
  %next = load ptr, ptr %node
  %value = load i32, ptr %next
  %local = call ptr @__falx_local_memory()
  store i32 %value, ptr %local
  %last = icmp eq ptr %next, %node
  %either = select i1 %last, ptr %local, ptr %node
  store i16 1, ptr %either
  ret void
}

declare ptr @__falx_local_memory()

; Without generic pointers, an access branches on the tags of the spaces that its pointer may be in.
; RUN: falx-opt --passes=spirv-narrow %s | FileCheck %s --implicit-check-not="addrspace(4)"

; CHECK: or i64 %{{.*}}, -4611686018427387904
; CHECK: select i1 {{.*}}, ptr addrspace(1)
; CHECK: lshr i64 %{{.*}}, 62
; CHECK-DAG: store i16 1, ptr addrspace(3)
; CHECK-DAG: store i16 1, ptr addrspace(1)
; CHECK-NOT: store
define void @falx_kernel(ptr %closure) {
  %node = load ptr, ptr %closure
  %next = load ptr, ptr %node
  %local = call ptr @__falx_local_memory()
  %last = icmp eq ptr %next, %node
  %either = select i1 %last, ptr %local, ptr %next
  store i16 1, ptr %either
  ret void
}

declare ptr @__falx_local_memory()

; A fatal error inside LLVM's backend comes back as an ordinary one.
; RUN: not falx-opt --emit-spirv %s 2>&1 | FileCheck %s

; CHECK: falx-opt: LLVM failed while making SPIR-V: {{.+}}
define void @falx_kernel(ptr %closure) {
  %address = load i64, ptr %closure
  %segment = inttoptr i64 %address to ptr addrspace(256)
  store i32 1, ptr addrspace(256) %segment
  ret void
}

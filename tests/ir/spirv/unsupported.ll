; What has no SPIR-V is an error that quotes it.
; RUN: not falx-opt --emit-spirv %s 2>&1 | FileCheck %s

; CHECK: Falx has no SPIR-V for '{{.*}}llvm.readcyclecounter
define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %cycles = call i64 @llvm.readcyclecounter()
  store i64 %cycles, ptr %out
  ret void
}

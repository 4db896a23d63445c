; RUN: falx-opt --passes=spirv-expand-memory-intrinsics %s | FileCheck %s --implicit-check-not='call void'
; RUN: falx-opt --emit-spirv %s | spirv-val -

; A short move reads all before it writes. The others become loops.
; CHECK-COUNT-3: load i32
; CHECK-COUNT-3: store i32
; CHECK: store i16 1799
; CHECK: phi i64
define void @falx_kernel(ptr %closure) {
  %to = load ptr, ptr %closure
  %from = load ptr, ptr %to
  %count = load i64, ptr %from
  call void @llvm.memmove(ptr align 4 %to, ptr align 8 %from, i64 12, i1 false)
  call void @llvm.memset(ptr align 2 %from, i8 7, i64 2, i1 false)
  call void @llvm.memcpy(ptr %to, ptr %from, i64 %count, i1 false)
  call void @llvm.memmove(ptr %from, ptr %to, i64 %count, i1 false)
  call void @llvm.memset(ptr %to, i8 0, i64 1000, i1 false)
  ret void
}

; RUN: falx-opt --passes=read-captures-in-place %s | FileCheck %s

; A copy of a copy of a capture is read in place, with no more alignment than the closure has.
; CHECK-NOT: %first = alloca
; CHECK-NOT: %second = alloca
; CHECK: %written = alloca
; CHECK: %escaping = alloca
; CHECK-NOT: %first
; CHECK: load i32, ptr %element, align 8
; CHECK-COUNT-2: call void @llvm.memcpy
define void @falx_kernel(ptr %closure) {
  %first = alloca [8 x i32], align 16
  %second = alloca [8 x i32], align 16
  %written = alloca [8 x i32]
  %escaping = alloca [8 x i32]
  %out = load ptr, ptr %closure
  %table = getelementptr i8, ptr %closure, i64 8
  %id = call i64 @__falx_global_id(i32 0)
  call void @llvm.lifetime.start.p0(ptr %first)
  call void @llvm.memcpy.p0.p0.i64(ptr %first, ptr %table, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 32, i1 false)
  %element = getelementptr [4 x i32], ptr %second, i64 %id
  %value = load i32, ptr %element, align 16

  call void @llvm.memcpy.p0.p0.i64(ptr %written, ptr %table, i64 32, i1 false)
  store i32 %value, ptr %written
  call void @llvm.memcpy.p0.p0.i64(ptr %escaping, ptr %table, i64 32, i1 false)
  store ptr %escaping, ptr %out
  ret void
}

declare i64 @__falx_global_id(i32)

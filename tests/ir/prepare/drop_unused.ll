; RUN: falx-opt --passes=drop-unused %s \
; RUN:   | FileCheck %s --implicit-check-not=lifetime --implicit-check-not=method

; The offset of a virtual base stays.
; CHECK: @_ZTV3Dog = {{.*}} [ptr inttoptr (i64 8 to ptr), ptr null]
@_ZTV3Dog = internal constant [2 x ptr] [ptr inttoptr (i64 8 to ptr), ptr @method]

define internal void @method() {
  ret void
}

define void @falx_kernel(ptr %p) {
  %local = alloca i32
  call void @llvm.lifetime.start.p0(ptr %local)
  store ptr @_ZTV3Dog, ptr %p
  ret void
}

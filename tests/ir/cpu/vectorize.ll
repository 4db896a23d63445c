; RUN: falx-opt --passes=prepare,bind-launch,vectorize --kind=range --isa=avx512 --layout=16x1 %s \
; RUN:   | FileCheck %s

; CHECK: call {{.*}} @__falx_global_id(i32 0)
; CHECK: call <16 x float> @llvm.masked.load
; CHECK: fmul <16 x float>
; CHECK: call void @llvm.masked.store
define void @falx_kernel(ptr %closure) {
  %x = load ptr, ptr %closure
  %y.field = getelementptr inbounds i8, ptr %closure, i64 8
  %y = load ptr, ptr %y.field
  %n.field = getelementptr inbounds i8, ptr %closure, i64 16
  %n = load i64, ptr %n.field
  %i = call i64 @__falx_global_id(i32 0)
  %inside = icmp ult i64 %i, %n
  br i1 %inside, label %work, label %done
work:
  %x.i = getelementptr float, ptr %x, i64 %i
  %value = load float, ptr %x.i
  %scaled = fmul float %value, 3.0
  %y.i = getelementptr float, ptr %y, i64 %i
  store float %scaled, ptr %y.i
  br label %done
done:
  ret void
}

declare i64 @__falx_global_id(i32)

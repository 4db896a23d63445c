; RUN: falx-opt --passes=prepare,bind-launch,vectorize --kind=range --isa=avx512 --layout=16x1 %s \
; RUN:   | FileCheck %s

define void @falx_kernel(ptr %closure) {
  %data = load ptr, ptr %closure
  %n.field = getelementptr inbounds i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %i = call i64 @__falx_global_id(i32 0)

; Backwards: one load, reversed.
; CHECK: load <16 x i32>
; CHECK-NEXT: {{shufflevector|vector.reverse}}
  %back = sub i64 %n, %i
  %back.place = getelementptr i32, ptr %data, i64 %back
  %index = load i32, ptr %back.place

; Both fields of a record come from one load.
; CHECK: load <32 x float>
  %re.place = getelementptr [2 x float], ptr %data, i64 %i
  %im.place = getelementptr i8, ptr %re.place, i64 4
  %re = load float, ptr %re.place
  %im = load float, ptr %im.place
  %sum = fadd float %re, %im

; An index from memory needs a gather.
; CHECK: call <16 x float> @llvm.masked.gather
  %far.place = getelementptr float, ptr %data, i32 %index
  %far = load float, ptr %far.place
  %total = fadd float %sum, %far

; i % n is linear in most chunks, so a scalar test picks between the two ways.
; CHECK: urem i64
; CHECK-DAG: store <16 x float>
; CHECK-DAG: call void @llvm.masked.scatter
  %wrapped = urem i64 %i, %n
  %own = getelementptr float, ptr %data, i64 %wrapped
  store float %total, ptr %own
  ret void
}

declare i64 @__falx_global_id(i32)

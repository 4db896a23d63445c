; RUN: falx-opt --passes=spirv-split-aggregates,spirv-split-vectors %s | grep '^ ' | FileCheck %s \
; RUN:   --implicit-check-not='<{{[0-9]+}} x' --implicit-check-not=insertvalue --implicit-check-not=extractvalue
; RUN: falx-opt --emit-spirv %s | spirv-val -

; CHECK-COUNT-5: phi float
; CHECK: fadd float
; CHECK: store i64
%record = type { i8, [2 x i16], <5 x float> }

define void @falx_kernel(ptr %closure) {
entry:
  %data = load ptr, ptr %closure
  %first = load %record, ptr %data
  br label %loop
loop:
  %now = phi %record [ %first, %entry ], [ %next, %loop ]
  %lanes = extractvalue %record %now, 2
  %twice = fadd <5 x float> %lanes, %lanes
  %next = insertvalue %record %now, <5 x float> %twice, 2
  %big = fcmp ogt <5 x float> %twice, splat (float 100.0)
  %stop = call i1 @llvm.vector.reduce.or(<5 x i1> %big)
  br i1 %stop, label %done, label %loop
done:
  store %record %next, ptr %data
  %pair = shufflevector <5 x float> %twice, <5 x float> poison, <2 x i32> <i32 4, i32 0>
  %bits = bitcast <2 x float> %pair to i64
  store i64 %bits, ptr %data
  ret void
}

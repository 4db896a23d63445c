; RUN: falx-opt --passes=prepare,cpu --kind=range --isa=avx2 %s \
; RUN:   | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
; RUN: falx-opt --passes=prepare,cpu --kind=range --isa=avx512 %s \
; RUN:   | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter

; Work-items part at a branch, and one side loops until each one's own value is large.
; CHECK-DAG: load <{{8|16|32|64}} x float>
; CHECK-DAG: fcmp {{.*}} <{{8|16|32|64}} x float>
; CHECK-DAG: fmul <{{8|16|32|64}} x float>
; CHECK-DAG: store <{{8|16|32|64}} x float>
define void @falx_kernel(ptr %closure) {
start:
  %data = load ptr, ptr %closure
  %i = call i64 @__falx_global_id(i32 0)
  %own = getelementptr inbounds float, ptr %data, i64 %i
  %seed = load float, ptr %own
  %positive = fcmp ogt float %seed, 0.0
  br i1 %positive, label %grow, label %other
grow:
  %value = phi float [ %seed, %start ], [ %next, %grow ]
  %square = fmul float %value, %value
  %next = fadd float %square, 1.0
  %small = fcmp olt float %next, 1000.0
  br i1 %small, label %grow, label %done
other:
  %neighbour = getelementptr inbounds float, ptr %own, i64 4096
  %spare = load float, ptr %neighbour
  br label %done
done:
  %result = phi float [ %next, %grow ], [ %spare, %other ]
  store float %result, ptr %own
  ret void
}

declare i64 @__falx_global_id(i32)

; RUN: falx-opt --passes=prepare,bind-launch,choose-layout --kind=range --dimensions=2 %s \
; RUN:   | FileCheck %s
; RUN: FALX_FORCE_LAYOUT=4X2@0 falx-opt --passes=prepare,bind-launch,choose-layout --kind=range \
; RUN:   --dimensions=2 %s | FileCheck %s --check-prefix=FORCED
; RUN: FALX_FORCE_LAYOUT=4x2@2 falx-opt --passes=prepare,bind-launch,choose-layout --kind=range \
; RUN:   --dimensions=1 %s | FileCheck %s --check-prefix=FITTED
; RUN: FALX_FORCE_LAYOUT=3x1 not falx-opt --passes=prepare,bind-launch,choose-layout %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=BAD

; The lanes follow memory, which here runs along the slower axis.
; CHECK: ; layout: {{8|16|32|64}}x{{[0-9]}}@1
; FORCED: ; layout: 4x2@0
; FITTED: ; layout: 4x1@0
; BAD: FALX_FORCE_LAYOUT{{.*}}'3x1' is no layout. Use LANESxROWS
define void @falx_kernel(ptr %closure) {
  %data = load ptr, ptr %closure
  %x = call i64 @__falx_global_id(i32 0)
  %y = call i64 @__falx_global_id(i32 1)
  %own = getelementptr [1000 x float], ptr %data, i64 %x, i64 %y
  %value = load float, ptr %own
  %square = fmul float %value, %value
  store float %square, ptr %own
  ret void
}

declare i64 @__falx_global_id(i32)

; RUN: falx-opt --emit-spirv %s > %t
; RUN: spirv-val %t
; RUN: spirv-dis %t | FileCheck %s

; CHECK: OpExtInst %float {{.*}} erf
; CHECK: OpExtInst %float {{.*}} pown
; CHECK: OpExtInst %double {{.*}} asinpi
; CHECK: OpExtInst %double {{.*}} fmin
define void @falx_kernel(ptr %closure) {
  %data = load ptr, ptr %closure
  %x = load float, ptr %data
  %error = call float @erff(float %x)
  %power = call float @__falx_pownf(float %error, i32 5)
  %wide = fpext float %power to double
  %sine = call double @__falx_asinpi(double %wide)
  %least = call double @fmin(double %sine, double %wide)
  store double %least, ptr %data
  ret void
}

declare float @erff(float)
declare float @__falx_pownf(float, i32)
declare double @__falx_asinpi(double)
declare double @fmin(double, double)

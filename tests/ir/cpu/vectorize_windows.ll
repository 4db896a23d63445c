; RUN: falx-opt --passes=prepare,bind-launch,vectorize --kind=range --isa=avx512 --layout=16x1 %s \
; RUN:   | FileCheck %s --implicit-check-not='call {{.*}}@llvm.x86'

define void @falx_kernel(ptr %closure) {
  %data = load ptr, ptr %closure
  %i = call i64 @__falx_global_id(i32 0)

; A partner nearby is picked from two registers.
; CHECK: call {{.*}}@llvm.x86.avx512.vpermi2var.d.512
  %partner = xor i64 %i, 5
  %partner.place = getelementptr i32, ptr %data, i64 %partner
  %index = load i32, ptr %partner.place

; Nothing suggests that indices from memory are close.
  %masked = and i32 %index, 7
  %far.place = getelementptr i32, ptr %data, i32 %masked
  %far = load i32, ptr %far.place

; Each half of the window gets its lanes, spread out. The scatter stays for when they do not fit.
; CHECK: call {{.*}}@llvm.x86.avx512.mask.compress
; CHECK: call {{.*}}@llvm.x86.avx512.mask.expand
; CHECK: call {{.*}}@llvm.x86.avx512.mask.compress
; CHECK: call {{.*}}@llvm.x86.avx512.mask.expand
; CHECK: call void @llvm.masked.scatter
  %twice = shl i64 %i, 1
  %low.bits = and i64 %i, 3
  %low = sub i64 %twice, %low.bits
  %low.place = getelementptr i32, ptr %data, i64 %low
  store i32 %far, ptr %low.place
  ret void
}

declare i64 @__falx_global_id(i32)

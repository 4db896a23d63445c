; A large launch gives each thread several work-items. They are neighbours only if that gives wide
; accesses, and a load is of unchanging memory only if no store can reach its allocation.
; RUN: falx-opt --passes=prepare,ptx --kind=range --group-size=256 --spare-items=4 \
; RUN:   --allocations=129,130 %s | llc -mcpu=sm_90 | FileCheck %s --check-prefix=WIDE
; RUN: falx-opt --passes=prepare,ptx --kind=range --group-size=256 --spare-items=4 \
; RUN:   --allocations=129,1 %s | llc -mcpu=sm_90 \
; RUN:   | FileCheck %s --check-prefix=APART --implicit-check-not=.nc --implicit-check-not=.v4
; RUN: falx-opt --passes=prepare,ptx --kind=range --group-size=256 --allocations=129,130 %s \
; RUN:   | llc -mcpu=sm_90 | FileCheck %s --check-prefix=SMALL

; WIDE:      ld.global.nc.v{{[24]}}
; WIDE:      st.global.v{{[24]}}

; APART:      ld.global.b32 {{.*}}+256]
; APART-NOT:  st.global
; APART:      ld.global.b32 {{.*}}+512]

; SMALL:     ld.global.nc.b32
; SMALL-NOT: ld.global
define void @falx_kernel(ptr %closure) {
  %x = load ptr, ptr %closure
  %y.field = getelementptr inbounds i8, ptr %closure, i64 8
  %y = load ptr, ptr %y.field
  %i = call i64 @__falx_global_id(i32 0)
  %x.i = getelementptr inbounds float, ptr %x, i64 %i
  %value = load float, ptr %x.i
  %scaled = fmul float %value, 3.0
  %y.i = getelementptr inbounds float, ptr %y, i64 %i
  store float %scaled, ptr %y.i
  ret void
}

declare i64 @__falx_global_id(i32)

; Four neighbours' records of five floats are five wide loads and five wide stores.
; RUN: falx-opt --passes=prepare,ptx --kind=range --group-size=256 --spare-items=4 \
; RUN:   --allocations=129,130 %s | llc -mcpu=sm_90 | FileCheck %s

; CHECK-COUNT-5: ld.global.nc.v{{4.b32|2.b64}}
; CHECK-NOT:     ld.global
; CHECK-COUNT-5: st.global.v{{4.b32|2.b64}}
; CHECK-NOT:     st.global.b32
; CHECK:         {{bra|ret}}
define void @falx_kernel(ptr %closure) {
  %x = load ptr, ptr %closure
  %y.field = getelementptr inbounds i8, ptr %closure, i64 8
  %y = load ptr, ptr %y.field
  %i = call i64 @__falx_global_id(i32 0)
  %x.i = getelementptr inbounds [5 x float], ptr %x, i64 %i
  %record = load [5 x float], ptr %x.i, align 4
  %y.i = getelementptr inbounds [5 x float], ptr %y, i64 %i
  store [5 x float] %record, ptr %y.i, align 4
  ret void
}

declare i64 @__falx_global_id(i32)

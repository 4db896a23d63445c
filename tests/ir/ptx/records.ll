; A warp gathers its records of five floats in shared memory, and stores five whole lines.
; RUN: falx-opt --passes=prepare,ptx --kind=range --group-size=256 --spare-items=4 \
; RUN:   --allocations=129,130 %s | llc -mcpu=sm_90 | FileCheck %s

; CHECK-COUNT-5: st.shared.b32
; CHECK:         match.any.sync.b64
; CHECK:         bar.warp.sync
; CHECK:         st.global.b32 [[[LINES:%rd[0-9]+]]+128]
; CHECK:         st.global.b32 [[[LINES]]+512]
; CHECK-NEXT:    bar.warp.sync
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

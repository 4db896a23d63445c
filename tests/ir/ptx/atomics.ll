; RUN: falx-opt --passes=prepare,ptx --kind=single_task --group-size=1 %s \
; RUN:   | llc -mcpu=sm_90 -mattr=+ptx81 | FileCheck %s
define void @falx_kernel(ptr %closure) {
  %x = load ptr, ptr %closure
  %y.field = getelementptr inbounds i8, ptr %closure, i64 8
  %y = load ptr, ptr %y.field
  ; CHECK-NOT:  fence
  ; CHECK:      atom.global.add.u32
  %relaxed = atomicrmw add ptr %x, i32 1 syncscope("device") monotonic
  ; CHECK-NEXT: fence.acq_rel.cta
  ; CHECK-NEXT: atom.global.max.s32
  ; CHECK-NEXT: fence.acq_rel.cta
  %ordered = atomicrmw max ptr %x, i32 %relaxed syncscope("workgroup") acq_rel
  ; CHECK:      fence.sc.sys
  ; CHECK:      atom.relaxed.sys.add.f64
  ; CHECK:      fence.acq_rel.sys
  %everywhere = atomicrmw fadd ptr %y, double 1.0 seq_cst
  ; CHECK:      st.release.gpu.global
  store atomic i32 %ordered, ptr %x syncscope("device") release, align 4
  ret void
}

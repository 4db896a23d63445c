; RUN: falx-opt --passes=prepare,bind-launch,choose-layout --kind=range %s | FileCheck %s

; In lockstep, the lane that holds the lock would wait for those that spin.
; CHECK: ; layout: 1x1
define void @falx_kernel(ptr %closure) {
  %lock = load ptr, ptr %closure
  br label %spin
spin:
  %was = atomicrmw xchg ptr %lock, i32 1 acquire
  %free = icmp eq i32 %was, 0
  br i1 %free, label %held, label %spin
held:
  store atomic i32 0, ptr %lock release, align 4
  ret void
}

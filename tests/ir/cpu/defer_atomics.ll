; RUN: falx-opt --passes=bind-launch,normalize,choose-deferred-atomics --kind=range %s | FileCheck %s
; RUN: falx-opt --passes=bind-launch,normalize,choose-deferred-atomics,add-tile-loop,defer-atomics \
; RUN:   --kind=range --layout=1x1 %s \
; RUN:   | FileCheck %s --check-prefix=TABLE --implicit-check-not='atomicrmw add ptr %bin'

; The load could see the first update, and nothing can see the second.
; CHECK: atomicrmw or ptr %flags, i32 1 monotonic
; CHECK: atomicrmw add ptr %bin, i32 1 syncscope("falx.deferred")

; The table is cleared, and an entry is written out when it is displaced or the run ends.
; TABLE: call void @llvm.memset
; TABLE-COUNT-2: atomicrmw add
define void @falx_kernel(ptr %closure) {
  %flags = load ptr, ptr %closure
  %was = atomicrmw or ptr %flags, i32 1 monotonic
  %index = load i32, ptr %flags
  %bin = getelementptr i32, ptr %flags, i32 %index
  %old = atomicrmw add ptr %bin, i32 1 monotonic
  ret void
}

; RUN: falx-opt --passes=bind-launch,normalize,choose-deferred-atomics --kind=range %s | FileCheck %s
; RUN: falx-opt --passes=bind-launch,normalize,choose-deferred-atomics,add-tile-loop,defer-atomics \
; RUN:   --kind=range --layout=1x1 %s \
; RUN:   | FileCheck %s --check-prefix=TABLE --implicit-check-not='atomicrmw add ptr %bin'

; The load could see the first update, and nothing can see the second.
; CHECK: atomicrmw or ptr %flags, i32 1 monotonic
; CHECK: atomicrmw add ptr %bin, i32 1 syncscope("falx.deferred")

; An update is made at once only if the table has no room for it.
; TABLE: store <16 x i32> zeroinitializer
; TABLE: atomicrmw add
; TABLE-LABEL: @falx_clear_tables
; TABLE: call void @llvm.memset
; TABLE-LABEL: @falx_flush_tables
; TABLE: icmp ne <16 x i32>
; TABLE: atomicrmw add
define void @falx_kernel(ptr %closure) {
  %flags = load ptr, ptr %closure
  %was = atomicrmw or ptr %flags, i32 1 monotonic
  %index = load i32, ptr %flags
  %bin = getelementptr i32, ptr %flags, i32 %index
  %old = atomicrmw add ptr %bin, i32 1 monotonic
  ret void
}

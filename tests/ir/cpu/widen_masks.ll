; RUN: falx-opt --isa=avx2 --passes=widen-masks %s | FileCheck %s --implicit-check-not='phi <16 x i1>'
; RUN: falx-opt --isa=avx512 --passes=widen-masks %s | FileCheck --check-prefix=NARROW %s

; The mask goes round the loop in 32-bit lanes.
; CHECK: phi <16 x i32>
; CHECK: and <16 x i32>
; Each register is stored only if it has a lane to write.
; CHECK: br i1
; CHECK: masked.store.v8i32
; CHECK: br i1
; CHECK: masked.store.v8i32
; The test for any lane looks at one register.
; CHECK: or <8 x i32>
; CHECK: icmp ne i8

; NARROW: phi <16 x i1>
; NARROW: masked.store.v16i32
define void @falx_kernel(ptr %closure) {
entry:
  br label %loop

loop:
  %active = phi <16 x i1> [ splat (i1 true), %entry ], [ %still, %loop ]
  %values = load <16 x i32>, ptr %closure
  %large = icmp ugt <16 x i32> %values, splat (i32 1)
  %still = and <16 x i1> %active, %large
  %halves = lshr <16 x i32> %values, splat (i32 1)
  call void @llvm.masked.store.v16i32.p0(<16 x i32> %halves, ptr align 4 %closure, <16 x i1> %still)
  %bits = bitcast <16 x i1> %still to i16
  %any = icmp ne i16 %bits, 0
  br i1 %any, label %loop, label %done

done:
  ret void
}

; RUN: falx-opt --passes=prepare,bind-launch,choose-layout --kind=range --isa=avx2 %s | FileCheck %s

; A search that pushes bytes on a stack of its own would branch for each lane at each of them.
; CHECK: ; layout: 1x1
define void @falx_kernel(ptr %closure) {
entry:
  %stacks = load ptr, ptr %closure
  %id = call i64 @__falx_global_id(i32 0)
  %seed = trunc i64 %id to i32
  br label %step
step:
  %state = phi i32 [ %seed, %entry ], [ %e, %step ]
  %a = mul i32 %state, 69069
  %b = xor i32 %a, 12345
  %c = mul i32 %b, %state
  %d = lshr i32 %c, 7
  %e = add i32 %d, %b
  %top = and i32 %e, 63
  %slot = getelementptr [64 x i8], ptr %stacks, i64 %id, i32 %top
  %byte = trunc i32 %e to i8
  store i8 %byte, ptr %slot
  %found = icmp eq i32 %top, 0
  br i1 %found, label %done, label %step
done:
  ret void
}

declare i64 @__falx_global_id(i32)

; The steps between two refills become a loop of one block.
; RUN: falx-opt --passes=ptx-nest-refills %s | FileCheck %s

; CHECK:      step:
; CHECK:        store i32
; CHECK:        [[AGAIN:%.*]] = {{and|select}} i1
; CHECK-NEXT:   br i1 [[AGAIN]], label %step, label %[[AFTER:.*]]
; CHECK:      [[AFTER]]:
; CHECK-NEXT:   br i1 %goes_on, label %test, label %exit
define void @falx_kernel(ptr %closure) {
entry:
  %x = load ptr, ptr %closure
  br label %test

test:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %at = phi i32 [ 64, %entry ], [ %moved, %step ]
  %state = phi i32 [ 1, %entry ], [ %key, %step ]
  %is_empty = icmp ugt i32 %at, 63
  br i1 %is_empty, label %refill, label %step

refill:
  %s1 = add i32 %state, 1
  %s2 = mul i32 %s1, %s1
  %s3 = add i32 %s2, 3
  %s4 = mul i32 %s3, %s3
  %s5 = add i32 %s4, 5
  %s6 = mul i32 %s5, %s5
  %s7 = add i32 %s6, 7
  %s8 = mul i32 %s7, %s7
  %s9 = add i32 %s8, 9
  %s10 = mul i32 %s9, %s9
  %s11 = add i32 %s10, 11
  %s12 = mul i32 %s11, %s11
  %s13 = add i32 %s12, 13
  %s14 = mul i32 %s13, %s13
  %s15 = add i32 %s14, 15
  %s16 = mul i32 %s15, %s15
  %s17 = add i32 %s16, 17
  %s18 = mul i32 %s17, %s17
  %s19 = add i32 %s18, 19
  %s20 = mul i32 %s19, %s19
  %s21 = add i32 %s20, 21
  %s22 = mul i32 %s21, %s21
  %s23 = add i32 %s22, 23
  %s24 = mul i32 %s23, %s23
  %s25 = add i32 %s24, 25
  %s26 = mul i32 %s25, %s25
  %s27 = add i32 %s26, 27
  %s28 = mul i32 %s27, %s27
  %s29 = add i32 %s28, 29
  %s30 = mul i32 %s29, %s29
  %s31 = add i32 %s30, 31
  %s32 = mul i32 %s31, %s31
  br label %step

step:
  %from = phi i32 [ 0, %refill ], [ %at, %test ]
  %key = phi i32 [ %s32, %refill ], [ %state, %test ]
  %item = xor i32 %key, %from
  %x.i = getelementptr inbounds i32, ptr %x, i64 %i
  store i32 %item, ptr %x.i
  %moved = add i32 %from, 1
  %next = add i64 %i, 1
  %goes_on = icmp ult i64 %next, 1000
  br i1 %goes_on, label %test, label %exit

exit:
  ret void
}

; A pointer may be to a constant or to a private variable, and constants may point to each other.
; RUN: falx-opt --passes=prepare,ptx --group-size=32 %s | llc -mcpu=sm_90 | FileCheck %s

@first = internal constant { ptr, i32 } { ptr @second, i32 1 }
@second = internal constant { ptr, i32 } { ptr @first, i32 2 }

; CHECK: .global {{.*}}generic(constant
; CHECK: cvta.local
; CHECK: ld.b32
define void @falx_kernel(ptr %closure) {
  %own = alloca [4 x i32]
  %out = load ptr, ptr %closure
  %i = call i64 @__falx_local_id(i32 0)
  %own.i = getelementptr i32, ptr %own, i64 %i
  store i32 7, ptr %own.i
  %is_odd = trunc i64 %i to i1
  %is_low = icmp ult i64 %i, 2
  %constant = select i1 %is_odd, ptr @first, ptr @second
  %any = select i1 %is_low, ptr %own, ptr %constant
  %any.i = getelementptr i32, ptr %any, i64 %i
  %value = load i32, ptr %any.i
  store i32 %value, ptr %out
  ret void
}

declare i64 @__falx_local_id(i32)

; A table of numbers becomes words in the constant space; one of addresses is patched on entry.
; RUN: falx-opt --passes=spirv %s | FileCheck %s
; RUN: falx-opt --emit-spirv %s | spirv-val -

; CHECK-DAG: addrspace(2) constant [1 x i64] [i64 1125912791875585]
; CHECK-DAG: addrspace(1) constant [1 x i64] [i64 6647407]
; CHECK: alloca [3 x i64]
; CHECK: ptrtoint ptr addrspace(4)
; CHECK: load i16, ptr addrspace(2)
@numbers = private constant [4 x i16] [i16 1, i16 2, i16 3, i16 4]
@one = private constant [4 x i8] c"one\00"
@names = private constant [3 x ptr] [ptr @one, ptr getelementptr (i8, ptr @one, i64 1), ptr null]

define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %id = call i64 @__falx_global_id(i32 0)
  %number_at = getelementptr i16, ptr @numbers, i64 %id
  %number = load i16, ptr %number_at
  %name_at = getelementptr ptr, ptr @names, i64 %id
  %name = load ptr, ptr %name_at
  %letters = load i16, ptr %name, align 1
  %sum = add i16 %number, %letters
  store i16 %sum, ptr %out
  ret void
}

declare i64 @__falx_global_id(i32)

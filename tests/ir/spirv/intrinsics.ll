; Each expansion computes what LLVM folds the intrinsic to.
; RUN: falx-opt --passes=spirv-expand-intrinsics %s > %t
; RUN: not grep -E 'call .*llvm\\.([^c]|c[^t])' %t
; RUN: diff <(opt -S -passes=instsimplify %t | grep store) <(opt -S -passes=instsimplify %s | grep store)

define void @falx_kernel(ptr %out) {
  %v0 = call i8 @llvm.uadd.sat(i8 200, i8 100)
  store i8 %v0, ptr %out
  %v1 = call i8 @llvm.sadd.sat(i8 -100, i8 -100)
  store i8 %v1, ptr %out
  %v2 = call i8 @llvm.ssub.sat(i8 100, i8 -100)
  store i8 %v2, ptr %out
  %v3 = call i8 @llvm.usub.sat(i8 3, i8 4)
  store i8 %v3, ptr %out
  %v4 = call i32 @llvm.smin(i32 -3, i32 2)
  store i32 %v4, ptr %out
  %v5 = call i8 @llvm.scmp(i32 -3, i32 2)
  store i8 %v5, ptr %out
  %v6 = call i8 @llvm.ucmp(i32 -3, i32 2)
  store i8 %v6, ptr %out
  %v7 = call i32 @llvm.abs(i32 -7, i1 false)
  store i32 %v7, ptr %out
  %v8 = call i8 @llvm.fshl(i8 1, i8 -128, i8 9)
  store i8 %v8, ptr %out
  %v9 = call i8 @llvm.fshl(i8 1, i8 -128, i8 8)
  store i8 %v9, ptr %out
  %v10 = call i8 @llvm.fshr(i8 1, i8 2, i8 1)
  store i8 %v10, ptr %out
  %v11 = call i32 @llvm.bswap(i32 16909060)
  store i32 %v11, ptr %out
  %v12 = call i8 @llvm.bitreverse(i8 6)
  store i8 %v12, ptr %out
  %v13 = call i16 @llvm.ctlz(i16 5, i1 false)
  store i16 %v13, ptr %out
  %v14 = call i16 @llvm.cttz(i16 0, i1 false)
  store i16 %v14, ptr %out
  %v15 = call i128 @llvm.ctlz(i128 5, i1 false)
  store i128 %v15, ptr %out
  %v16 = call i128 @llvm.cttz(i128 36893488147419103232, i1 false)
  store i128 %v16, ptr %out
  %v17 = call i128 @llvm.ctpop(i128 -2)
  store i128 %v17, ptr %out
  %v18 = call i1 @llvm.is.fpclass(float -0.0, i32 32)
  store i1 %v18, ptr %out
  %v19 = call i1 @llvm.is.fpclass(float 0.0, i32 32)
  store i1 %v19, ptr %out
  %v20 = call i1 @llvm.is.fpclass(double 0x7FF8000000000000, i32 3)
  store i1 %v20, ptr %out
  %v21 = call i8 @llvm.fptosi.sat(float -300.0)
  store i8 %v21, ptr %out
  %v22 = call i8 @llvm.fptoui.sat(float 300.0)
  store i8 %v22, ptr %out
  %v23 = call float @llvm.minimum(float 0.0, float -0.0)
  store float %v23, ptr %out
  %v24 = call float @llvm.maximum(float 0x7FF8000000000000, float 1.0)
  store float %v24, ptr %out
  %sadd = call { i32, i1 } @llvm.sadd.with.overflow(i32 2147483647, i32 1)
  store { i32, i1 } %sadd, ptr %out
  %ssub = call { i32, i1 } @llvm.ssub.with.overflow(i32 -5, i32 -7)
  store { i32, i1 } %ssub, ptr %out
  %usub = call { i32, i1 } @llvm.usub.with.overflow(i32 1, i32 2)
  store { i32, i1 } %usub, ptr %out
  %umul = call { i32, i1 } @llvm.umul.with.overflow(i32 65536, i32 65536)
  store { i32, i1 } %umul, ptr %out
  %smul = call { i32, i1 } @llvm.smul.with.overflow(i32 -65536, i32 32768)
  store { i32, i1 } %smul, ptr %out
  ret void
}

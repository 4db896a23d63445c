; RUN: falx-opt --passes=prepare,bind-launch,vectorize --kind=range --dimensions=2 --layout=8x4 %s \
; RUN:   | FileCheck %s --implicit-check-not=' = load <' --implicit-check-not='load float'

; out[y][x] = a[y] * b[x]: the rows share one vector of b, and each has a scalar of a.
; CHECK-COUNT-4: load float
; CHECK: = load <8 x float>
; CHECK-COUNT-4: fmul <8 x float>
; CHECK-COUNT-4: store <8 x float>
define void @falx_kernel(ptr %closure) {
  %a = load ptr, ptr %closure
  %b = getelementptr float, ptr %a, i64 100
  %out = getelementptr float, ptr %a, i64 200
  %x = call i64 @__falx_global_id(i32 0)
  %y = call i64 @__falx_global_id(i32 1)
  %a.y = getelementptr float, ptr %a, i64 %y
  %left = load float, ptr %a.y
  %b.x = getelementptr float, ptr %b, i64 %x
  %right = load float, ptr %b.x
  %product = fmul float %left, %right
  %own = getelementptr [100 x float], ptr %out, i64 %y, i64 %x
  store float %product, ptr %own
  ret void
}

declare i64 @__falx_global_id(i32)

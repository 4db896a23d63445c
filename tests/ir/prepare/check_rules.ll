; RUN: not falx-opt --passes=prepare %s 2>&1 | FileCheck %s

; CHECK: a kernel cannot call '{{ping|pong}}(int)', which is recursive
define i32 @_Z4pingi(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %stop, label %more
stop:
  ret i32 0
more:
  %less = sub i32 %n, 1
  %result = call i32 @_Z4pongi(i32 %less)
  ret i32 %result
}

define i32 @_Z4pongi(i32 %n) {
  %result = call i32 @_Z4pingi(i32 %n)
  ret i32 %result
}

define void @falx_kernel(ptr %p) {
  %n = load i32, ptr %p
  %result = call i32 @_Z4pingi(i32 %n)
  store i32 %result, ptr %p
  ret void
}

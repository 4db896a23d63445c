; RUN: falx-opt --passes=lower-failures %s | FileCheck %s

; CHECK-LABEL: library:
; CHECK-NEXT: call void @__falx_trap()
; CHECK-LABEL: builtin:
; CHECK-NEXT: call void @__falx_trap()
; CHECK-NEXT: unreachable
; CHECK-LABEL: users:
; CHECK-NEXT: call void @_ZN3app11__throw_outEv()
define void @falx_kernel(ptr %p) {
  %case = load i32, ptr %p
  switch i32 %case, label %library [i32 1, label %builtin
                                    i32 2, label %users]
library:
  call void @_ZSt27__throw_bad_optional_accessv()
  unreachable
builtin:
  call void @llvm.debugtrap()
  store i32 0, ptr %p
  ret void
users:
  call void @_ZN3app11__throw_outEv()
  ret void
}

declare void @_ZSt27__throw_bad_optional_accessv()
declare void @_ZN3app11__throw_outEv()

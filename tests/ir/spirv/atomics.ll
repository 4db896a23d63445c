; Atomics stay atomic, and those on floats need no extension.
; RUN: falx-opt --passes=spirv %s | FileCheck %s
; RUN: falx-opt --emit-spirv %s > %t
; RUN: spirv-val %t
; RUN: spirv-dis %t | FileCheck %s --check-prefix=SPIRV --implicit-check-not=OpExtension

; The scopes are CrossDevice 0, Device 1 and Workgroup 2; 768 orders local and global memory.
; CHECK: AtomicLoad{{.*}}(ptr addrspace(1) {{.*}}, i32 1, i32 770)
; CHECK: AtomicStore{{.*}}(ptr addrspace(3) {{.*}}, i32 2, i32 772, i32
; CHECK: AtomicUMin{{.*}}, i32 0, i32 768, i64 5)
; CHECK: fadd double
; CHECK: AtomicCompareExchange{{.*}}, i32 1, i32 784, i32 768, i64
; CHECK: MemoryBarrier{{.*}}(i32 2, i32 776)

; SPIRV: OpAtomicLoad
; SPIRV: OpAtomicStore
; SPIRV: OpAtomicUMin
; SPIRV: OpAtomicCompareExchange
; SPIRV: OpMemoryBarrier
define void @falx_kernel(ptr %closure) {
  %global = load ptr, ptr %closure
  %local = call ptr @__falx_local_memory()
  %seen = load atomic float, ptr %global syncscope("device") acquire, align 4
  store atomic float %seen, ptr %local syncscope("workgroup") release, align 4
  %least = atomicrmw umin ptr %global, i64 5 monotonic
  %sum = atomicrmw fadd ptr %global, double 1.0 syncscope("device") seq_cst
  fence syncscope("workgroup") acq_rel
  ret void
}

declare ptr @__falx_local_memory()

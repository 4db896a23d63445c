// The passes of pipeline(), in their order. Each needs what those before it leave.
#pragma once

#include "codegen/kernel.hpp"
#include "codegen/spirv/dialect.hpp"

namespace falx::spirv {

/// Keeps the device library from supplying `__falx_pown` and the like, which OpenCL.std has.
/// Unlike the others, it runs before codegen::preparation_pipeline().
llvm::Error prefer_native_math(codegen::Kernel& kernel);

/// Gives the entry the parameters of kernel_abi.hpp, as plain pointers. Local memory, group
/// scratch, traps and a range's size are read from them, and a range guards itself:
///
///   before                 after
///   body(closure)          if (global_id < global_offset + launch.global_size) body(closure)
llvm::Error bind_arguments(codegen::Kernel& kernel);

/// Runs LLVM's scalar optimizations, then drops the hints that only it reads.
llvm::Error optimize(codegen::Kernel& kernel);

/// Adds the lockstep entry, where the kernel needs one: a copy whose only collective is a group
/// barrier that every work-item reaches. Its sub-groups are runs of the linear local id, and its
/// shuffles go through the exchange area.
///
/// If a collective is conditional, each collective becomes a stop of one loop:
///
///   before                 after
///   if (i >= n) return     do {
///   a()                      switch (stop) {
///   barrier()                  0: if (i >= n) stop = done; else { a(); stop = 1; }
///   b()                        1: b(); stop = done;
///                            }
///                            vote(stop != done); barrier()
///                          } while (anyone voted)
///
/// Work-items at a group barrier are held for as long as any other is at a sub-group's stop.
llvm::Error add_lockstep_entry(codegen::Kernel& kernel);

/// For a dialect without sub-groups: leaves only the lockstep entry, if there is one.
llvm::Error drop_sub_groups(codegen::Kernel& kernel);

/// Leaves each global an array of words. One that holds addresses becomes a private copy, with
/// the addresses stored into it on entry. Leaves no constant expressions.
llvm::Error flatten_globals(codegen::Kernel& kernel);

/// Turns memcpy, memmove and memset into loads and stores, in a loop if there are many.
llvm::Error expand_memory_intrinsics(codegen::Kernel& kernel);

/// Leaves no vectors. Drivers vectorize across work-items, and SPIR-V has few vector sizes.
llvm::Error split_vectors(codegen::Kernel& kernel);

/// Leaves only atomics that core SPIR-V has: on integers, the others as compare-exchange loops.
llvm::Error expand_atomics(codegen::Kernel& kernel);

/// Writes out, in plain instructions, the intrinsics that OpenCL.std lacks.
llvm::Error expand_intrinsics(codegen::Kernel& kernel);

/// Leaves no struct or array value but the result of a compare-exchange.
llvm::Error split_aggregates(codegen::Kernel& kernel);

/// Makes memory untyped, as the backend must guess a type for each pointer: addresses count
/// bytes or integers, variables are arrays of integers, and pointers are stored as integers.
/// A pointer read from the closure passes through the global address space.
llvm::Error flatten_memory(codegen::Kernel& kernel);

/// Leaves no switch, irreducible loop, unreachable, freeze or undefined value.
llvm::Error simplify_control_flow(codegen::Kernel& kernel);

/// Leaves only integers of 8, 16, 32 and 64 bits, and booleans in logical operations alone.
/// Any other width becomes 64-bit limbs.
llvm::Error legalize_integers(codegen::Kernel& kernel);

/// Makes the module one for SPIR-V, with kernels for entries. Every pointer becomes generic,
/// and then as specific as can be inferred.
llvm::Error assign_address_spaces(codegen::Kernel& kernel, Dialect dialect);

/// For a dialect without generic pointers: makes them global ones. An address of another space
/// keeps that in its top bits, and an access that it could reach branches on them.
llvm::Error tag_pointers(codegen::Kernel& kernel);

/// Turns atomics and fences into SPIR-V's, with their order and scope. The backend's own
/// lowering makes atomic loads and stores plain ones.
llvm::Error map_atomics(codegen::Kernel& kernel);

/// Turns ids, barriers and shuffles into SPIR-V's.
llvm::Error map_builtins(codegen::Kernel& kernel);

/// Turns math functions and intrinsics into instructions of OpenCL.std.
llvm::Error map_math(codegen::Kernel& kernel);

/// Refuses what is still not legal, puts blocks after their dominators, drops names and
/// metadata, and states the required group and sub-group sizes.
llvm::Error finalize(codegen::Kernel& kernel);

}  // namespace falx::spirv

// The passes of pipeline(), in their order. Each needs what those before it leave.
#pragma once

#include "codegen/ptx/job.hpp"

namespace falx::ptx {

/// Links the functions that a GPU has an instruction for, such as `__falx_rsqrtf`, so that the
/// device library does not supply them. It runs before codegen::preparation_pipeline().
llvm::Error prefer_instructions(codegen::Kernel& kernel);

/// Makes the choices that change the last bits of a result, so that all variants choose alike.
void plan_math(codegen::Kernel& kernel);

/// Gives the entry the parameter of device_abi.hpp, and reads sizes from it. The only ids that are
/// left are local ones, group ids and lanes. A range guards itself.
void bind_launch(codegen::Kernel& kernel, Job& job);

/// Unrolls loops of a known length, and long ones too if that frees a private array for registers.
llvm::Error unroll_loops(codegen::Kernel& kernel, const Job& job);

/// Lists the sizes and captures that a later variant could know.
void find_candidates(codegen::Kernel& kernel, Job& job);

/// Says that captured pointers are global, which of them are aligned, and which loads read an
/// allocation that the kernel does not write.
void describe_pointers(codegen::Kernel& kernel, const Job& job);

/// Leaves no math call but those for rare arguments, whose functions it adds to the module. Where
/// the user allows fast math, functions and divisions become the approximating instructions.
llvm::Error map_math(codegen::Kernel& kernel);

/// Where neighbours each store a record of several words, has the warp gather them in shared memory
/// and store whole lines. A warp that is incomplete, or whose records are not in a row, does not.
void coalesce_stores(codegen::Kernel& kernel, Job& job);

/// Decides how many work-items a thread runs, and which. It may leave variables in memory.
llvm::Error choose_merge(codegen::Kernel& kernel, Job& job);

/// Runs the chosen work-items in step, so that their loads are in flight together and what they
/// have in common is done once. Where they part ways, each runs alone up to where they meet again.
///
///   before                      after
///   if (i < n) y[i] = x[i]      if (i0 < n && i1 < n) {
///                                 a = x[i0]; b = x[i1]; y[i0] = a; y[i1] = b
///                               } else {
///                                 if (i0 < n) y[i0] = x[i0]
///                                 if (i1 < n) y[i1] = x[i1]
///                               }
///
/// Leaves: local ids that count threads.
llvm::Error merge_items(codegen::Kernel& kernel, const Job& job);

/// Lays groups out in blocks, and works the ids out from those of the thread and the block.
void bind_threads(codegen::Kernel& kernel, Job& job);

/// Generators and decoders take items from a store that they refill now and then. This makes the
/// steps between two refills a loop of their own, which can be unrolled.
///
///   before                               after
///   do {                                 do {
///     if (at == 64) refill, at = 0         if (at == 64) refill, at = 0
///     out[i++] ^= store[at++]              do out[i++] ^= store[at++] while (i < n && at != 64)
///   } while (i < n)                      } while (i < n)
llvm::Error nest_refills(codegen::Kernel& kernel);

/// Unrolls the other inner loops further than LLVM would, so that more loads are in flight.
llvm::Error unroll_in_part(codegen::Kernel& kernel, const Job& job);

/// Turns barriers, shuffles and traps into PTX's, and has the kernel report that it has started.
void map_builtins(codegen::Kernel& kernel, const Job& job);

/// Gives atomics PTX's scopes. LLVM would drop the order and the scope of a read-modify-write.
void map_atomics(codegen::Kernel& kernel);

/// Makes one instruction of a 64-bit product of 32-bit factors. LLVM does so only where it sees
/// them being extended, and has often widened the steps before them.
void narrow_products(codegen::Kernel& kernel);

/// Writes out conversions between floating point and integers of over 64 bits, for which LLVM would
/// call a library.
void expand_conversions(codegen::Kernel& kernel);

/// In PTX no constant can hold an address that leads back to it. Each thread writes such a one.
void break_cycles(codegen::Kernel& kernel);

}  // namespace falx::ptx

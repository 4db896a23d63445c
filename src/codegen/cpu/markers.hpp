// Calls that the work-group compiler's passes leave for one another.
#pragma once

#include "codegen/builtins.hpp"

#include <llvm/IR/IRBuilder.h>

#include <optional>

namespace falx::cpu {

enum class Marker {
  lane,         ///< i32(): the work-item's number within its chunk.
  lane_count,   ///< i32(): the work-items in a chunk.
  whole_chunk,  ///< i1(i1): true only if the argument is for all of the chunk; may always be false.
};

llvm::CallInst* create_marker(llvm::IRBuilderBase& builder, Marker marker,
                              llvm::ArrayRef<llvm::Value*> arguments = {});

std::optional<Marker> called_marker(const llvm::Value& value);

/// Marks the loop with this back edge as not to be unrolled.
void keep_rolled(llvm::Instruction& back_edge);

/// The metadata of an alloca that holds a chunk's private variables, not a passing value.
inline constexpr llvm::StringLiteral private_variable = "falx.private";

/// In bytes; 0 for a variable-length array.
std::uint64_t size_of(const llvm::AllocaInst& variable);

/// The parameters of the kernel from bind-launch on: those of CompiledKernel::run.
enum Parameter : unsigned {
  closure_parameter,
  launch_parameter,
  local_parameter,
  private_parameter,
  first_tile_parameter,
  last_tile_parameter,
};

/// Whether the pointer can only be into local or private memory, which one thread owns.
bool is_owned_memory(const llvm::Value* pointer);

/// The argument of a group barrier that orders nothing, and only lets the other chunks catch up.
inline constexpr int yield_scope = -1;

/// Calls the built-in global_id, local_id or group_id.
llvm::CallInst* create_id(llvm::IRBuilderBase& builder, codegen::Builtin id, unsigned axis);

/// From vectorize on, the sub-group's id numbers the chunks of a work-group.
llvm::Value* create_chunk_number(llvm::IRBuilderBase& builder);

/// The constant axis of a call to an id or size built-in.
unsigned axis_of(const llvm::Value& call);

}  // namespace falx::cpu

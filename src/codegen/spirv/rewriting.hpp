// Small tools that the SPIR-V passes share.
#pragma once

#include "codegen/builtins.hpp"
#include "codegen/kernel.hpp"
#include "codegen/rewriting.hpp"

#include <llvm/IR/IRBuilder.h>

namespace falx::spirv {

using Builder = llvm::IRBuilder<>;
using codegen::all_of_class, codegen::move_body, codegen::replace;

/// LLVM's numbers for SPIR-V's storage classes.
enum AddressSpace : unsigned {
  private_space,
  global_space,
  constant_space,
  local_space,
  generic_space,
};

llvm::SmallVector<llvm::Function*> entry_points(llvm::Module& module);

/// Computes with instructions what the function's operands compute as constant expressions.
void expand_constant_expressions(llvm::Function& function);

llvm::Value* byte_offset(Builder& builder, llvm::Value* pointer, std::uint64_t bytes);

/// The same address, as an instruction that the builder does not fold away.
llvm::Value* zero_step(Builder& builder, llvm::Value* pointer);

/// Calls a function of the module, which is declared from the arguments if need be.
llvm::CallInst* call(Builder& builder, const llvm::Twine& name, llvm::Type* result,
                     llvm::ArrayRef<llvm::Value*> arguments);

/// Calls a built-in that takes an axis.
llvm::Value* query_axis(Builder& builder, codegen::Builtin builtin, unsigned axis);

/// Reads the member of LaunchArguments at `offset`.
llvm::Value* load_launch_argument(Builder& builder, llvm::Type* type, std::size_t offset);

/// The part of local memory whose offset is in the member of LaunchArguments at `offset`.
llvm::Value* local_memory_part(Builder& builder, std::size_t offset);

/// Calls the function that LLVM's backend turns into the instruction or built-in `name`.
llvm::CallInst* call_spirv(Builder& builder, const llvm::Twine& name, llvm::Type* result,
                           llvm::ArrayRef<llvm::Value*> arguments);

llvm::Error unsupported(const llvm::Value& value);

}  // namespace falx::spirv

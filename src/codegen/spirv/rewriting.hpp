// Small tools that the SPIR-V passes share.
#pragma once

#include "codegen/builtins.hpp"
#include "codegen/kernel.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace falx::spirv {

using Builder = llvm::IRBuilder<>;

/// LLVM's numbers for SPIR-V's storage classes.
enum AddressSpace : unsigned {
  private_space,
  global_space,
  constant_space,
  local_space,
  generic_space,
};

/// The instructions of one class, in a list that stays as it is while they are rewritten.
template <typename T = llvm::Instruction>
llvm::SmallVector<T*> all_of_class(llvm::Function& function) {
  llvm::SmallVector<T*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* match = llvm::dyn_cast<T>(&instruction)) found.push_back(match);
  return found;
}

template <typename T = llvm::Instruction>
llvm::SmallVector<T*> all_of_class(llvm::Module& module) {
  llvm::SmallVector<T*> found;
  for (llvm::Function& function : module) found.append(all_of_class<T>(function));
  return found;
}

llvm::SmallVector<llvm::Function*> entry_points(llvm::Module& module);

/// Erases `old`; its users, if it has any, get `replacement`.
void replace(llvm::Instruction& old, llvm::Value* replacement);

/// Moves the body and the name of `old` to a function with other parameters. The caller rewires
/// the old arguments and erases `old`.
llvm::Function& move_body(llvm::Function& old, llvm::ArrayRef<llvm::Type*> parameters);

/// Computes with instructions what the function's operands compute as constant expressions.
void expand_constant_expressions(llvm::Function& function);

llvm::Value* byte_offset(Builder& builder, llvm::Value* pointer, std::uint64_t bytes);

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

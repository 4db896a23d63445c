#include "codegen/passes/find_needs.hpp"

#include "codegen/builtins.hpp"
#include "codegen/passes/attributes.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>

namespace falx::codegen {
namespace {

std::uint32_t needs_of(Builtin builtin) {
  switch (builtin) {
    case Builtin::trap: return needs_trap;
    case Builtin::group_barrier: return needs_group_barriers;
    case Builtin::local_memory:
    case Builtin::group_scratch: return needs_local_memory;
    case Builtin::sub_group_local_id:
    case Builtin::sub_group_size:
    case Builtin::sub_group_max_size:
    case Builtin::sub_group_id:
    case Builtin::sub_group_count:
    case Builtin::sub_group_barrier:
    case Builtin::shuffle_32:
    case Builtin::shuffle_64: return needs_sub_groups;
    default: return 0;
  }
}

std::uint32_t needs_of(const llvm::Type* type) {
  if (type->getScalarType()->isHalfTy()) return needs_fp16;
  return type->getScalarType()->isDoubleTy() ? needs_fp64 : 0U;
}

std::uint32_t needs_of(const llvm::Instruction& instruction) {
  std::uint32_t needs = needs_of(instruction.getType());
  for (const llvm::Value* operand : instruction.operand_values())
    needs |= needs_of(operand->getType());
  if (const auto builtin = called_builtin(instruction)) needs |= needs_of(*builtin);
  if (instruction.isAtomic() && instruction.getAccessType() &&
      instruction.getDataLayout().getTypeSizeInBits(instruction.getAccessType()) == 64)
    needs |= needs_atomic64;
  // A kernel cannot wait on a value that it ignores.
  if ((instruction.isAtomic() || instruction.isVolatile()) && !instruction.use_empty())
    needs |= needs_concurrency;
  return needs;
}

}  // namespace

llvm::Error find_needs(Kernel& kernel) {
  KernelImage& table = kernel.table;
  if (table.required_sub_group_size != 0) table.needs |= needs_sub_groups;
  table.private_bytes = 0;
  for (const llvm::Instruction& instruction : llvm::instructions(kernel.entry())) {
    table.needs |= needs_of(instruction);
    if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      if (const auto bytes = variable->getAllocationSize(instruction.getDataLayout()))
        table.private_bytes += *bytes;
  }
  if (llvm::any_of(*kernel.module, is_external)) table.needs |= needs_linking;

  for (const llvm::CallInst* call : calls_to(*kernel.module, Builtin::group_scratch)) {
    const auto* bytes = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(0));
    if (!bytes) return llvm::createStringError("the size of group scratch must be a constant");
    table.scratch_bytes = std::max<std::uint32_t>(table.scratch_bytes, bytes->getZExtValue());
  }
  return llvm::Error::success();
}

}  // namespace falx::codegen

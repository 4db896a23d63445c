#include "strip_host_code.hpp"

#include "codegen/passes/attributes.hpp"
#include "codegen/passes/inline_all.hpp"
#include "codegen/passes/lower_failures.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

namespace falx::plugin {
namespace {

using llvm::Instruction;

constexpr llvm::StringLiteral instrumentation_prefixes[] = {
    "__asan_",       "__cyg_profile_",  "__llvm_profile_",     "__profc_",
    "llvm.fake.use", "llvm.instrprof.", "llvm.var.annotation",
};

bool is_instrumentation(const Instruction& instruction) {
  const llvm::Value* target = nullptr;
  if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
    target = call->getCalledOperand();
  else if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
    target = store->getPointerOperand();
  else if (const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction))
    target = update->getPointerOperand();
  if (!target || !instruction.use_empty()) return false;
  const auto* global = llvm::dyn_cast<llvm::GlobalValue>(llvm::getUnderlyingObject(target));
  return global && llvm::any_of(instrumentation_prefixes,
                                [&](auto prefix) { return global->getName().starts_with(prefix); });
}

/// The same operation in the default floating-point environment, the only one that kernels have.
llvm::Value* unconstrained(llvm::ConstrainedFPIntrinsic& call) {
  llvm::IRBuilder<> builder{&call};
  const llvm::SmallVector<llvm::Value*, 3> operands{
      call.arg_begin(), call.arg_begin() + call.getNonMetadataArgCount()};
  if (const auto* compare = llvm::dyn_cast<llvm::ConstrainedFPCmpIntrinsic>(&call))
    return builder.CreateFCmp(compare->getPredicate(), operands[0], operands[1]);

  const llvm::StringRef name =
      llvm::Intrinsic::getBaseName(call.getIntrinsicID()).rsplit('.').second;
  for (unsigned opcode = Instruction::BinaryOpsBegin; opcode < Instruction::CastOpsEnd; ++opcode) {
    if (name != Instruction::getOpcodeName(opcode)) continue;
    if (Instruction::isBinaryOp(opcode)) return builder.CreateNAryOp(opcode, operands);
    return builder.CreateCast(static_cast<Instruction::CastOps>(opcode), operands[0],
                              call.getType());
  }
  return builder.CreateIntrinsic(
      call.getType(), llvm::Intrinsic::lookupIntrinsicID("llvm." + name.str()), operands);
}

void strip(Instruction& instruction) {
  if (is_instrumentation(instruction)) {
    instruction.eraseFromParent();
  } else if (auto* call = llvm::dyn_cast<llvm::ConstrainedFPIntrinsic>(&instruction)) {
    call->replaceAllUsesWith(unconstrained(*call));
    call->eraseFromParent();
  } else if (auto* branch = llvm::dyn_cast<llvm::BranchInst>(&instruction)) {
    // A sanitizer's check branches on "all is well".
    if (branch->isConditional() && branch->hasMetadata(llvm::LLVMContext::MD_nosanitize))
      branch->setCondition(llvm::ConstantInt::getTrue(branch->getContext()));
  }
}

}  // namespace

void strip_host_code(llvm::Function& function) {
  for (llvm::BasicBlock& block : function)
    if (auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(block.getTerminator()))
      llvm::changeToCall(invoke);
  codegen::strip_host_attributes(function);
  codegen::fold_is_device(function);
  codegen::trap_on_failures(function);
  for (Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function)))
    strip(instruction);

  for (llvm::BasicBlock& block : function) {
    block.setName("");
    for (Instruction& instruction : block) instruction.setName("");
  }
  // This folds the branches on constants too.
  llvm::removeUnreachableBlocks(function);
}

}  // namespace falx::plugin

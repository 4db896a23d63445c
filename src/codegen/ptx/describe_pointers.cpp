#include "codegen/passes/captures.hpp"
#include "codegen/ptx/passes.hpp"
#include "codegen/rewriting.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include <bitset>

namespace falx::ptx {
using namespace llvm;
namespace {

/// By the allocations' numbers. 0 stands for any other memory that the host has allocated.
using Allocations = std::bitset<codegen::aligned_pointer>;

Allocations reach_of(const Value* address, const codegen::Kernel& kernel, const Job& job) {
  SmallVector<const Value*> origins;
  getUnderlyingObjects(address, origins, nullptr, /*MaxLookup=*/0);
  Allocations reach;
  for (const Value* origin : origins) {
    if (isa<AllocaInst>(origin) || origin == job.shared_memory) continue;
    const auto* known = known_capture(*origin, kernel, job.variant.constants);
    reach.set(known ? known->allocation() : 0);
  }
  return reach;
}

Allocations written_allocations(const codegen::Kernel& kernel, const Job& job) {
  Allocations written;
  for (const Instruction& instruction : instructions(kernel.entry())) {
    const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    if (!instruction.mayWriteToMemory() || (intrinsic && intrinsic->isAssumeLikeIntrinsic()))
      continue;
    if (const auto* store = dyn_cast<StoreInst>(&instruction))
      written |= reach_of(store->getPointerOperand(), kernel, job);
    else if (const auto* fill = dyn_cast<MemIntrinsic>(&instruction))
      written |= reach_of(fill->getDest(), kernel, job);
    else
      for (const Value* operand : instruction.operand_values())
        if (operand->getType()->isPointerTy() && !isa<Function>(operand))
          written |= reach_of(operand, kernel, job);
  }
  return written;
}

void mark_unchanging_loads(const codegen::Kernel& kernel, const Job& job) {
  const Allocations written = written_allocations(kernel, job);
  // A kernel that waits for another may then read what that one wrote.
  if (written[0] || (kernel.table.needs & needs_concurrency) != 0) return;
  const auto is_unchanging = [&](const Value* origin) {
    const auto* known = known_capture(*origin, kernel, job.variant.constants);
    return known && known->allocation() != 0 && !written[known->allocation()];
  };
  for (LoadInst* load : codegen::all_of_class<LoadInst>(kernel.entry())) {
    SmallVector<const Value*> origins;
    getUnderlyingObjects(load->getPointerOperand(), origins, nullptr, /*MaxLookup=*/0);
    if (load->isSimple() && all_of(origins, is_unchanging))
      load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(load->getContext(), {}));
  }
}

}  // namespace

void describe_pointers(codegen::Kernel& kernel, const Job& job) {
  mark_unchanging_loads(kernel, job);
  for (LoadInst* load : codegen::all_of_class<LoadInst>(kernel.entry())) {
    if (load->getType() != PointerType::getUnqual(load->getContext()) ||
        getUnderlyingObject(load->getPointerOperand()) != kernel.entry().getArg(0))
      continue;
    IRBuilder<> builder{load};
    LoadInst* global = builder.CreateAlignedLoad(builder.getPtrTy(global_space),
                                                 load->getPointerOperand(), load->getAlign());
    if (const auto* known = known_capture(*load, kernel, job.variant.constants);
        known && known->is_aligned())
      global->setMetadata(
          LLVMContext::MD_align,
          MDNode::get(load->getContext(),
                      ConstantAsMetadata::get(builder.getInt64(codegen::wide_access_bytes))));
    codegen::replace(*load, builder.CreateAddrSpaceCast(global, load->getType()));
  }
}

}  // namespace falx::ptx

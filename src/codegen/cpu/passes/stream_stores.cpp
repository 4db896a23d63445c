#include "codegen/cpu/passes/stream_stores.hpp"

#include "codegen/cpu/markers.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsX86.h>

namespace falx::cpu {
using namespace llvm;
namespace {

constexpr StringLiteral streams = "falx.streams";

}  // namespace

void choose_streaming_stores(codegen::Kernel& kernel, const Variant& variant) {
  if (variant.streaming_bytes == 0) return;
  Function& function = kernel.entry();
  SmallVector<const Value*> read;
  for (const Instruction& instruction : instructions(function)) {
    // A release would not wait for a streaming store.
    if (instruction.isAtomic() || instruction.isVolatile()) return;
    if (const auto* load = dyn_cast<LoadInst>(&instruction))
      getUnderlyingObjects(load->getPointerOperand(), read);
  }
  const LoopInfo loops{DominatorTree{function}};
  for (Instruction& instruction : instructions(function)) {
    const auto* store = dyn_cast<StoreInst>(&instruction);
    if (!store || loops.getLoopFor(store->getParent())) continue;
    const Value* pointer = store->getPointerOperand();
    if (function.getDataLayout().getTypeStoreSize(store->getAccessType()) >=
            variant.streaming_bytes &&
        !is_owned_memory(pointer) && !is_contained(read, getUnderlyingObject(pointer)))
      instruction.setMetadata(streams, MDNode::get(function.getContext(), {}));
  }
}

bool may_stream(const Instruction& store) { return store.hasMetadata(streams); }

void finish_streaming(IRBuilderBase& builder) {
  const auto is_streamed = [](const Instruction& instruction) {
    return instruction.hasMetadata(LLVMContext::MD_nontemporal);
  };
  if (any_of(instructions(builder.GetInsertBlock()->getParent()), is_streamed))
    builder.CreateIntrinsic(Intrinsic::x86_sse_sfence, {});
}

}  // namespace falx::cpu

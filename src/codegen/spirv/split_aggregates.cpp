#include "codegen/pipeline.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace falx::spirv {
namespace {

/// A scalar or a vector inside an aggregate.
struct Leaf {
  SmallVector<unsigned> path;
  Type* type;
  std::uint64_t offset;
};

void find_leaves(const Leaf& part, const DataLayout& layout, SmallVectorImpl<Leaf>& leaves) {
  if (!part.type->isAggregateType()) return leaves.push_back(part);
  auto* record = dyn_cast<StructType>(part.type);
  const std::uint64_t count = record ? record->getNumElements() : part.type->getArrayNumElements();
  for (unsigned index = 0; index < count; ++index) {
    Leaf member{part.path, ExtractValueInst::getIndexedType(part.type, index), part.offset};
    member.path.push_back(index);
    member.offset += record ? layout.getStructLayout(record)->getElementOffset(index)
                            : layout.getTypeAllocSize(member.type) * index;
    find_leaves(member, layout, leaves);
  }
}

SmallVector<Leaf> leaves_of(Type* type, const DataLayout& layout) {
  SmallVector<Leaf> leaves;
  find_leaves({{}, type, 0}, layout, leaves);
  return leaves;
}

/// What `whole` yields for one leaf.
Value* compute_leaf(Builder& builder, Instruction& whole, const Leaf& leaf) {
  const auto part = [&](unsigned operand) {
    return builder.CreateExtractValue(whole.getOperand(operand), leaf.path);
  };
  if (auto* load = dyn_cast<LoadInst>(&whole))
    return builder.CreateAlignedLoad(
        leaf.type, byte_offset(builder, load->getPointerOperand(), leaf.offset),
        commonAlignment(load->getAlign(), leaf.offset), load->isVolatile());
  if (isa<SelectInst>(whole)) {
    Value* if_true = part(1);
    return builder.CreateSelect(whole.getOperand(0), if_true, part(2));
  }
  if (auto* extract = dyn_cast<ExtractValueInst>(&whole)) {
    SmallVector<unsigned> path{extract->indices()};
    path.append(leaf.path);
    return builder.CreateExtractValue(extract->getAggregateOperand(), path);
  }
  if (isa<FreezeInst>(whole)) return builder.CreateFreeze(part(0));

  auto& phi = cast<PHINode>(whole);
  PHINode* merged = Builder{&phi}.CreatePHI(leaf.type, phi.getNumIncomingValues());
  for (BasicBlock* from : phi.blocks()) {
    Builder end{from->getTerminator()};
    merged->addIncoming(merged->getBasicBlockIndex(from) >= 0
                            ? merged->getIncomingValueForBlock(from)
                            : end.CreateExtractValue(phi.getIncomingValueForBlock(from), leaf.path),
                        from);
  }
  return merged;
}

void split_value(Instruction& whole) {
  Builder builder{isa<PHINode>(whole) ? &*whole.getParent()->getFirstInsertionPt() : &whole};
  Value* rebuilt = PoisonValue::get(whole.getType());
  for (const Leaf& leaf : leaves_of(whole.getType(), whole.getDataLayout()))
    rebuilt = builder.CreateInsertValue(rebuilt, compute_leaf(builder, whole, leaf), leaf.path);
  replace(whole, rebuilt);
}

void split_store(StoreInst& store) {
  Builder builder{&store};
  Value* whole = store.getValueOperand();
  for (const Leaf& leaf : leaves_of(whole->getType(), store.getDataLayout())) {
    Value* address = byte_offset(builder, store.getPointerOperand(), leaf.offset);
    builder.CreateAlignedStore(builder.CreateExtractValue(whole, leaf.path), address,
                               commonAlignment(store.getAlign(), leaf.offset), store.isVolatile());
  }
  store.eraseFromParent();
}

}  // namespace

Error split_aggregates(codegen::Kernel& kernel) {
  for (Instruction* instruction : all_of_class(*kernel.module)) {
    auto* store = dyn_cast<StoreInst>(instruction);
    if (store && store->getValueOperand()->getType()->isAggregateType())
      split_store(*store);
    else if (instruction->getType()->isAggregateType() &&
             isa<LoadInst, SelectInst, ExtractValueInst, FreezeInst, PHINode>(instruction))
      split_value(*instruction);
  }
  // Every leaf is now read from a chain of insertvalue.
  for (ExtractValueInst* extract : all_of_class<ExtractValueInst>(*kernel.module))
    if (Value* leaf = FindInsertedValue(extract->getAggregateOperand(), extract->getIndices()))
      replace(*extract, leaf);
  return codegen::run_llvm_passes(*kernel.module, "function(adce)");
}

}  // namespace falx::spirv

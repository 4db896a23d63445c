#include "codegen/cpu/passes/choose_values.hpp"

#include "codegen/cpu/markers.hpp"
#include "codegen/pipeline.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace falx::cpu {
using namespace llvm;
namespace {

constexpr unsigned max_places = 16;
/// Also ends the search round a loop that moves a pointer on.
constexpr unsigned max_steps = 128;
constexpr std::uint64_t max_copy_bytes = 64;

/// A pointer, and a constant distance from it.
using Place = std::pair<Value*, std::int64_t>;

Place strip_steps(Value* pointer, std::int64_t offset = 0) {
  while (auto* step = dyn_cast<GetElementPtrInst>(pointer)) {
    APInt distance{64, 0};
    if (!step->accumulateConstantOffset(step->getDataLayout(), distance)) break;
    offset += distance.getSExtValue();
    pointer = step->getPointerOperand();
  }
  return {pointer, offset};
}

/// Where a read of `bytes` can go. Empty unless that is a choice among a few private places.
SmallVector<Place> places_of(Value* pointer, std::uint64_t bytes) {
  SetVector<Place> reached;
  reached.insert(strip_steps(pointer));
  SmallVector<Place> places;
  for (unsigned next = 0; next < reached.size(); ++next) {
    const auto [base, offset] = reached[next];
    if (next == max_steps) return {};
    if (const auto* variable = dyn_cast<AllocaInst>(base)) {
      if (!variable->isStaticAlloca() || offset < 0 || offset + bytes > size_of(*variable))
        return {};
      places.push_back(reached[next]);
    } else if (isa<PHINode, SelectInst>(base)) {
      for (Value* operand : cast<User>(base)->operands())
        if (operand->getType()->isPointerTy()) reached.insert(strip_steps(operand, offset));
    } else {
      return {};
    }
  }
  if (places.size() < 2 || places.size() > max_places) return {};
  return places;
}

/// Stands an integer in for each pointer: its address, if the variables lay one after another.
class Tags {
public:
  Value* read(IRBuilderBase& builder, Type* type, Value* pointer, ArrayRef<Place> places,
              std::int64_t further = 0) {
    Value* tag = tag_of(pointer);
    Value* chosen = nullptr;
    for (const auto& [base, offset] : places) {
      auto& variable = *cast<AllocaInst>(base);
      Value* value = builder.CreateAlignedLoad(
          type, builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), base, offset + further),
          commonAlignment(variable.getAlign(), offset + further));
      Value* own = builder.getInt32(start_of(variable) + offset);
      chosen = chosen ? builder.CreateSelect(builder.CreateICmpEQ(tag, own), value, chosen) : value;
    }
    return chosen;
  }

private:
  std::uint32_t start_of(const AllocaInst& variable) {
    const auto [entry, is_new] = starts_.try_emplace(&variable, end_);
    if (is_new) end_ += size_of(variable);
    return entry->second;
  }

  Value* tag_of(Value* pointer) {
    if (Value* known = tags_.lookup(pointer)) return known;
    IRBuilder<> builder{cast<Instruction>(pointer)};
    if (const auto* variable = dyn_cast<AllocaInst>(pointer))
      return builder.getInt32(start_of(*variable));
    if (auto* merge = dyn_cast<PHINode>(pointer)) {
      PHINode* tag = builder.CreatePHI(builder.getInt32Ty(), merge->getNumIncomingValues());
      tags_[pointer] = tag;
      for (const Use& incoming : merge->incoming_values())
        tag->addIncoming(tag_of(incoming), merge->getIncomingBlock(incoming));
      return tag;
    }
    Value* tag = nullptr;
    if (auto* choice = dyn_cast<SelectInst>(pointer)) {
      Value* if_true = tag_of(choice->getTrueValue());
      tag = builder.CreateSelect(choice->getCondition(), if_true, tag_of(choice->getFalseValue()));
    } else {
      const auto [base, offset] = strip_steps(pointer);
      tag = builder.CreateAdd(tag_of(base), builder.getInt32(offset));
    }
    // Round a loop, the search may have come back here, and a phi's uses of one edge must agree.
    return tags_.try_emplace(pointer, tag).first->second;
  }

  DenseMap<const AllocaInst*, std::uint32_t> starts_;
  std::uint32_t end_ = 0;
  DenseMap<const Value*, Value*> tags_;
};

bool replace_load(LoadInst& load, Tags& tags) {
  Value* pointer = load.getPointerOperand();
  const auto places = places_of(pointer, load.getDataLayout().getTypeStoreSize(load.getType()));
  if (places.empty() || !load.isSimple()) return false;
  IRBuilder<> builder{&load};
  load.replaceAllUsesWith(tags.read(builder, load.getType(), pointer, places));
  load.eraseFromParent();
  return true;
}

bool replace_copy(MemTransferInst& copy, Tags& tags) {
  const auto* length = dyn_cast<ConstantInt>(copy.getLength());
  if (!length || length->uge(max_copy_bytes + 1) || copy.isVolatile()) return false;
  const std::uint64_t bytes = length->getZExtValue();
  const auto places = places_of(copy.getRawSource(), bytes);
  if (places.empty()) return false;

  IRBuilder<> builder{&copy};
  const std::uint64_t piece =
      MinAlign(MinAlign(bytes, 8), copy.getSourceAlign().valueOrOne().value());
  SmallVector<Value*> values;
  for (std::uint64_t offset = 0; offset < bytes; offset += piece)
    values.push_back(builder.CreateFreeze(
        tags.read(builder, builder.getIntNTy(8 * piece), copy.getRawSource(), places, offset)));
  for (const auto [index, value] : enumerate(values))
    builder.CreateAlignedStore(
        value, builder.CreateConstInBoundsGEP1_64(value->getType(), copy.getRawDest(), index),
        commonAlignment(copy.getDestAlign().valueOrOne(), index * piece));
  copy.eraseFromParent();
  return true;
}

}  // namespace

Error choose_values(codegen::Kernel& kernel) {
  SmallVector<Instruction*> reads;
  for (Instruction& instruction : instructions(kernel.entry()))
    if (isa<LoadInst, MemTransferInst>(instruction)) reads.push_back(&instruction);
  Tags tags;
  bool changed = false;
  for (Instruction* read : reads) {
    auto* load = dyn_cast<LoadInst>(read);
    changed |= load ? replace_load(*load, tags) : replace_copy(*cast<MemTransferInst>(read), tags);
  }
  if (!changed) return Error::success();
  return codegen::run_llvm_passes(*kernel.module,
                                  "function(adce,sroa<modify-cfg>,early-cse,simplifycfg,"
                                  "instcombine<no-verify-fixpoint>,simplifycfg)");
}

}  // namespace falx::cpu

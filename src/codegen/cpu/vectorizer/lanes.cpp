#include "codegen/cpu/vectorizer/lanes.hpp"

#include "codegen/cpu/markers.hpp"
#include "codegen/cpu/vectorizer/widen.hpp"

namespace falx::cpu {
using namespace llvm;
namespace {

/// A vector in memory, where a lane can be picked by a number known only at run time.
class LaneArray {
public:
  LaneArray(Chunk& chunk, Type* element) : builder_{chunk.builder}, element_{element} {
    const DataLayout& data = builder_.GetInsertBlock()->getDataLayout();
    // A vector packs integers of odd width.
    slot_ =
        element->isIntegerTy() ? builder_.getIntNTy(data.getTypeAllocSizeInBits(element)) : element;
    memory_ = chunk.temporary(chunk.widen(slot_));
  }

  void store_all(Value* vector) {
    builder_.CreateAlignedStore(builder_.CreateZExt(vector, memory_->getAllocatedType()), memory_,
                                memory_->getAlign());
  }
  Value* load_all() {
    Type* type = memory_->getAllocatedType();
    return builder_.CreateTrunc(builder_.CreateAlignedLoad(type, memory_, memory_->getAlign()),
                                type->getWithNewType(element_));
  }
  void store(Value* lane, Value* value) {
    builder_.CreateStore(builder_.CreateZExt(value, slot_),
                         builder_.CreateGEP(slot_, memory_, lane));
  }
  Value* load(Value* lane) {
    return builder_.CreateTrunc(
        builder_.CreateLoad(slot_, builder_.CreateGEP(slot_, memory_, lane)), element_);
  }

private:
  IRBuilderBase& builder_;
  Type* element_;
  Type* slot_;
  AllocaInst* memory_;
};

}  // namespace

Value* for_each_lane(Chunk& chunk, Value* mask, ArrayRef<Value*> inputs,
                     function_ref<Value*(ArrayRef<Value*>)> body) {
  IRBuilderBase& builder = chunk.builder;
  SmallVector<std::optional<LaneArray>> arrays(inputs.size());
  for (auto [input, array] : zip(inputs, arrays))
    if (input->getType()->isVectorTy())
      array.emplace(chunk, input->getType()->getScalarType()).store_all(input);

  const bool full = Chunk::is_full(mask);
  Value* start =
      full ? builder.getInt64(0) : builder.CreateZExt(chunk.bits(mask), builder.getInt64Ty());
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* loop = chunk.new_block("lane");
  BasicBlock* after = chunk.new_block("lanes.done");
  builder.CreateCondBr(full ? builder.getTrue() : builder.CreateIsNotNull(start), loop, after);

  // With all lanes active the loop counts them; otherwise it takes set bits off the mask.
  builder.SetInsertPoint(loop);
  PHINode* cursor = builder.CreatePHI(builder.getInt64Ty(), 2);
  Value* lane =
      full ? cursor : builder.CreateBinaryIntrinsic(Intrinsic::cttz, cursor, builder.getTrue());
  SmallVector<Value*> own;
  for (auto [input, array] : zip(inputs, arrays)) own.push_back(array ? array->load(lane) : input);
  Value* result = body(own);

  const bool has_result = result && !result->getType()->isVoidTy();
  const bool is_struct = has_result && result->getType()->isStructTy();
  SmallVector<LaneArray> results;
  const unsigned members = is_struct ? result->getType()->getStructNumElements() : has_result;
  for (unsigned index = 0; index < members; ++index) {
    Value* member = is_struct ? builder.CreateExtractValue(result, index) : result;
    results.emplace_back(chunk, member->getType()).store(lane, member);
  }

  Value* one = builder.getInt64(1);
  Value* next = full ? builder.CreateAdd(cursor, one)
                     : builder.CreateAnd(cursor, builder.CreateSub(cursor, one));
  cursor->addIncoming(start, before);
  cursor->addIncoming(next, builder.GetInsertBlock());
  Instruction* again = builder.CreateCondBr(
      builder.CreateICmpNE(next, builder.getInt64(full ? chunk.layout.lanes : 0)), loop, after);
  keep_rolled(*again);

  builder.SetInsertPoint(after);
  if (!is_struct) return has_result ? results.front().load_all() : nullptr;
  Value* all = PoisonValue::get(chunk.widen(result->getType()));
  for (auto [index, array] : enumerate(results))
    all = builder.CreateInsertValue(all, array.load_all(), index);
  return all;
}

Value* replicate(Chunk& chunk, Instruction& instruction, unsigned row, Value* mask) {
  SmallVector<Value*> inputs;
  for (Value* operand : instruction.operands())
    inputs.push_back(chunk.shapes.of(operand).is_uniform() ? chunk.scalar(operand, row)
                                                           : chunk.vector(operand, row));
  return for_each_lane(chunk, mask, inputs, [&](ArrayRef<Value*> own) {
    Instruction* copy = plain_copy(instruction);
    for (auto [use, value] : zip(copy->operands(), own)) use = value;
    return chunk.builder.Insert(copy);
  });
}

}  // namespace falx::cpu

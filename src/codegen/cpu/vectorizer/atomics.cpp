#include "codegen/cpu/analysis/identity.hpp"
#include "codegen/cpu/vectorizer/addresses.hpp"
#include "codegen/cpu/vectorizer/lanes.hpp"
#include "codegen/cpu/vectorizer/memory.hpp"
#include "codegen/cpu/vectorizer/widen.hpp"

#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace falx::cpu {
using namespace llvm;
namespace {

Value* copy_with(Chunk& chunk, const AtomicRMWInst& update, Value* pointer, Value* operand) {
  Instruction* copy = plain_copy(update);
  copy->setOperand(0, pointer);
  copy->setOperand(1, operand);
  return chunk.builder.Insert(copy);
}

/// One atomic for the whole row. Each lane gets what it would have, had they gone in order.
Value* combine_lanes(Chunk& chunk, AtomicRMWInst& update, unsigned row, Constant* identity) {
  IRBuilderBase& builder = chunk.builder;
  const int lanes = static_cast<int>(chunk.layout.lanes);
  const auto combine = [&](Value* a, Value* b) {
    return buildAtomicRMWValue(update.getOperation(), builder, a, b);
  };
  Value* neutral = chunk.splat(identity);
  const auto shifted_up = [&](Value* vector, int distance) {
    SmallVector<int> picks;
    for (int lane = 0; lane < lanes; ++lane)
      picks.push_back(lane < distance ? lanes : lane - distance);
    return builder.CreateShuffleVector(vector, neutral, picks);
  };
  Value* running =
      chunk.blend(chunk.mask(update, row), chunk.vector(update.getValOperand(), row), neutral);
  for (int distance = 1; distance < lanes; distance *= 2)
    running = combine(shifted_up(running, distance), running);
  Value* old = copy_with(chunk, update, chunk.scalar(update.getPointerOperand(), row),
                         builder.CreateExtractElement(running, lanes - 1));
  return combine(chunk.splat(old), shifted_up(running, 1));
}

}  // namespace

Value* emit_atomic_update(Chunk& chunk, AtomicRMWInst& update, unsigned row) {
  IRBuilderBase& builder = chunk.builder;
  Value* mask = chunk.mask(update, row);
  Value* pointer = update.getPointerOperand();
  Constant* identity = identity_of(update);
  if (chunk.shapes.of(pointer).is_uniform()) {
    if (!identity || (update.isFloatingPointOperation() && !update.use_empty()))
      return replicate(chunk, update, row, mask);
    return chunk.either(
        chunk.layout.rows > 1 ? chunk.any(mask) : builder.getTrue(),
        [&] { return Chunk::Results{combine_lanes(chunk, update, row, identity)}; },
        [&] { return Chunk::Results{chunk.splat(identity)}; })[0];
  }

  Value* operand = update.getValOperand();
  const bool is_uniform = chunk.shapes.of(operand).is_uniform();
  Value* operands = is_uniform ? chunk.scalar(operand, row) : chunk.vector(operand, row);
  // Flushing a sparse histogram mostly adds zeros, and a locked instruction is dear.
  const bool may_skip = identity && update.use_empty() && update.getType()->isIntegerTy() &&
                        update.getOrdering() == AtomicOrdering::Monotonic &&
                        update.getSyncScopeID() != SyncScope::SingleThread;
  if (may_skip && !is_uniform)
    mask = builder.CreateLogicalAnd(mask, builder.CreateICmpNE(operands, chunk.splat(identity)));
  const Addresses addresses = Addresses::of(chunk, pointer, 0, row);
  return for_each_lane(chunk, mask, {addresses.index, operands}, [&](ArrayRef<Value*> own) {
    Value* old = copy_with(chunk, update, addresses.at(chunk, own[0]), own[1]);
    return update.use_empty() ? nullptr : old;
  });
}

}  // namespace falx::cpu

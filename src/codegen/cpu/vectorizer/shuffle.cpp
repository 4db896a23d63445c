#include "codegen/cpu/vectorizer/widen.hpp"

#include "codegen/cpu/vectors.hpp"

namespace falx::cpu {
using namespace llvm;
namespace {

/// source[lanes[i]] for each i, one register at a time: the form that LLVM makes a permute of.
Value* permute(Chunk& chunk, Value* source, Value* lanes) {
  IRBuilderBase& builder = chunk.builder;
  const unsigned element_bytes = source->getType()->getScalarSizeInBits() / 8;
  const unsigned width = std::min(chunk.layout.lanes, chunk.target.register_bytes / element_bytes);
  lanes = builder.CreateZExt(lanes, chunk.widen(source->getType()->getScalarType()));
  SmallVector<Value*> parts;
  for (unsigned to = 0; to < chunk.layout.lanes; to += width) {
    Value* wanted = slice(builder, lanes, to, width);
    Value* within = builder.CreateAnd(wanted, width - 1);
    Value* part = nullptr;
    for (unsigned from = 0; from < chunk.layout.items(); from += width) {
      Value* candidates = slice(builder, source, from, width);
      Value* picked = PoisonValue::get(candidates->getType());
      for (unsigned lane = 0; lane < width; ++lane)
        picked = builder.CreateInsertElement(
            picked,
            builder.CreateExtractElement(candidates, builder.CreateExtractElement(within, lane)),
            lane);
      Value* is_here = builder.CreateICmpUGE(wanted, ConstantInt::get(wanted->getType(), from));
      part = part ? builder.CreateSelect(is_here, picked, part) : picked;
    }
    parts.push_back(part);
  }
  return concatenate(builder, parts);
}

Value* shuffle_row(Chunk& chunk, Value* source, Value* lanes) {
  auto* constant = dyn_cast<Constant>(lanes);
  if (!constant) return permute(chunk, source, lanes);
  SmallVector<int> picks;
  for (unsigned lane = 0; lane < chunk.layout.lanes; ++lane) {
    const auto* pick = dyn_cast<ConstantInt>(constant->getAggregateElement(lane));
    picks.push_back(pick ? static_cast<int>(pick->getZExtValue() % chunk.layout.items()) : 0);
  }
  return chunk.builder.CreateShuffleVector(source, picks);
}

}  // namespace

void emit_shuffle(Chunk& chunk, CallInst& shuffle) {
  IRBuilderBase& builder = chunk.builder;
  Value* value = shuffle.getArgOperand(0);
  Value* lane = shuffle.getArgOperand(1);
  if (chunk.shapes.of(value).is_constant_in_chunk())
    return chunk.define(&shuffle, 0, {.scalar = chunk.scalar(value, 0)});

  SmallVector<Value*> rows;
  for (unsigned row = 0; row < chunk.layout.rows; ++row) rows.push_back(chunk.vector(value, row));
  Value* source = builder.CreateFreeze(concatenate(builder, rows));
  if (chunk.shapes.of(lane).is_constant_in_chunk()) {
    Value* index = builder.CreateAnd(chunk.scalar(lane, 0), chunk.layout.items() - 1);
    return chunk.define(&shuffle, 0, {.scalar = builder.CreateExtractElement(source, index)});
  }
  for (unsigned row = 0; row < chunk.layout.rows; ++row)
    chunk.define(&shuffle, row, {.vector = shuffle_row(chunk, source, chunk.vector(lane, row))});
}

}  // namespace falx::cpu

#include "codegen/cpu/vectorizer/windows.hpp"

#include "codegen/cpu/vectors.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/PatternMatch.h>

namespace falx::cpu {
using namespace llvm;
namespace {

/// From least to most telling.
enum class Arithmetic : std::uint8_t { sums, bits, other };

Arithmetic arithmetic_of(const Value* value, const Shapes& shapes, unsigned depth) {
  const Shape shape = shapes.of(value);
  if (shape.is_uniform()) return Arithmetic::sums;
  if (shape.kind == Shape::linear)
    return shape.stride == 1 || shape.stride == 2 ? Arithmetic::sums : Arithmetic::other;
  const auto* step = dyn_cast<Instruction>(value);
  if (!step || depth == 0) return Arithmetic::other;

  Arithmetic found = Arithmetic::sums;
  switch (step->getOpcode()) {
    case Instruction::Xor:
    case Instruction::And:
      // A wide constant mask wraps around a table, and the lanes nearly always stay in line.
      if (!isa<Constant>(step->getOperand(1)) || !shape.has_base()) found = Arithmetic::bits;
      break;
    case Instruction::Shl:
      if (!match(step->getOperand(1), PatternMatch::m_One())) return Arithmetic::other;
      break;
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::Or:
    case Instruction::SExt:
    case Instruction::ZExt:
    case Instruction::Trunc:
    case Instruction::GetElementPtr: break;
    default: return Arithmetic::other;
  }
  for (const Value* operand : step->operands())
    found = std::max(found, arithmetic_of(operand, shapes, depth - 1));
  return found;
}

Value* constant_like(const Value* vector, std::uint64_t value) {
  return ConstantInt::get(vector->getType(), value);
}

}  // namespace

bool suggests_windows(const Value* pointer, const Shapes& shapes) {
  return arithmetic_of(pointer, shapes, 8) == Arithmetic::bits;
}

bool Windows::are_possible(const Chunk& chunk, const Addresses& addresses, Type* element,
                           unsigned fields) {
  const unsigned bytes = element->getScalarSizeInBits() / 8;
  const unsigned record_bytes = fields * bytes;
  return chunk.target.isa == Isa::avx512 && (bytes == 4 || bytes == 8) && fields <= 2 &&
         addresses.origin && addresses.scale == record_bytes &&
         addresses.index->getType()->getScalarSizeInBits() >= 8 &&
         chunk.layout.lanes * record_bytes >= chunk.target.register_bytes;
}

Windows::Windows(Chunk& chunk, const Addresses& addresses, Type* element, unsigned fields,
                 Value* mask)
    : builder_{chunk.builder},
      element_{element},
      width_{8 * chunk.target.register_bytes / element->getScalarSizeInBits()} {
  const auto for_each_field = createReplicatedMask(fields, chunk.layout.lanes);
  Value* indices =
      builder_.CreateShuffleVector(builder_.CreateFreeze(addresses.index), for_each_field);
  mask = builder_.CreateShuffleVector(mask, for_each_field);
  SmallVector<Constant*> field_numbers;
  for (unsigned place = 0; place < width_; ++place)
    field_numbers.push_back(ConstantInt::get(indices->getType()->getScalarType(), place % fields));

  const unsigned records = 2 * width_ / fields;
  for (unsigned number = 0; number < for_each_field.size() / width_; ++number) {
    Value* own = part(indices, number);
    // At a multiple of its length, a window never spans the point where an index wraps.
    Value* first = builder_.CreateExtractElement(own, std::uint64_t{0});
    first = builder_.CreateXor(first, builder_.CreateAnd(first, records - 1));
    Value* places = builder_.CreateSub(own, builder_.CreateVectorSplat(width_, first));
    if (fields > 1) {
      places = builder_.CreateBinaryIntrinsic(Intrinsic::umin, places, constant_like(own, records));
      places = builder_.CreateAdd(builder_.CreateMul(places, constant_like(own, fields)),
                                  ConstantVector::get(field_numbers));
    }
    windows_.push_back({addresses.at(chunk, first), places, part(mask, number)});
  }
}

Value* Windows::can_load() const {
  Value* strays = Constant::getNullValue(windows_[0].mask->getType());
  for (const Window& window : windows_) {
    Value* outside =
        builder_.CreateICmpUGE(window.places, constant_like(window.places, 2UL * width_));
    strays = builder_.CreateOr(strays, builder_.CreateAnd(outside, window.mask));
  }
  return builder_.CreateNot(builder_.CreateOrReduce(strays));
}

Value* Windows::can_store() const {
  Value* strays = Constant::getNullValue(windows_[0].mask->getType());
  for (const Window& window : windows_) {
    // The last lane is held against the window's end, so that order implies being inside.
    Value* next =
        builder_.CreateShuffleVector(window.places, constant_like(window.places, 2UL * width_),
                                     createSequentialMask(1, width_, 0));
    strays = builder_.CreateOr(strays, builder_.CreateICmpUGE(window.places, next));
  }
  return builder_.CreateNot(builder_.CreateOrReduce(strays));
}

Value* Windows::load(Align alignment) const {
  auto* words = FixedVectorType::get(builder_.getIntNTy(element_->getScalarSizeInBits()), width_);
  const Intrinsic::ID permute = element_->getScalarSizeInBits() == 32
                                    ? Intrinsic::x86_avx512_vpermi2var_d_512
                                    : Intrinsic::x86_avx512_vpermi2var_q_512;
  SmallVector<Value*> parts;
  for (const Window& window : windows_) {
    Value* mask = wanted(window);
    const auto half = [&](unsigned number) {
      return builder_.CreateMaskedLoad(words, half_start(window, number), alignment,
                                       part(mask, number), Constant::getNullValue(words));
    };
    parts.push_back(builder_.CreateIntrinsic(
        permute, {half(0), builder_.CreateZExtOrTrunc(window.places, words), half(1)}));
  }
  Value* all = concatenate(builder_, parts);
  return builder_.CreateBitCast(all, all->getType()->getWithNewType(element_));
}

void Windows::store(Value* value, Align alignment) const {
  for (const auto& [number, window] : enumerate(windows_)) {
    Value* own = part(value, number);
    Value* zeros = Constant::getNullValue(own->getType());
    Value* mask = wanted(window);
    Value* is_low = builder_.CreateICmpULT(window.places, constant_like(window.places, width_));
    for (const unsigned half : {0U, 1U}) {
      Value* lanes = builder_.CreateAnd(window.mask, half ? builder_.CreateNot(is_low) : is_low);
      Value* packed = builder_.CreateIntrinsic(own->getType(), Intrinsic::x86_avx512_mask_compress,
                                               {own, zeros, lanes});
      Value* placed = builder_.CreateIntrinsic(own->getType(), Intrinsic::x86_avx512_mask_expand,
                                               {packed, zeros, part(mask, half)});
      builder_.CreateMaskedStore(placed, half_start(window, half), alignment, part(mask, half));
    }
  }
}

Value* Windows::part(Value* vector, unsigned number) const {
  return slice(builder_, vector, number * width_, width_);
}

Value* Windows::half_start(const Window& window, unsigned half) const {
  return builder_.CreateConstGEP1_32(element_, window.start, half * width_);
}

Value* Windows::wanted(const Window& window) const {
  Value* places = builder_.CreateZExtOrTrunc(window.places,
                                             FixedVectorType::get(builder_.getInt32Ty(), width_));
  Value* bits = builder_.CreateSelect(
      window.mask, builder_.CreateShl(constant_like(places, 1), places), constant_like(places, 0));
  Value* all = builder_.CreateTrunc(builder_.CreateOrReduce(bits), builder_.getIntNTy(2 * width_));
  return builder_.CreateBitCast(all, FixedVectorType::get(builder_.getInt1Ty(), 2 * width_));
}

}  // namespace falx::cpu

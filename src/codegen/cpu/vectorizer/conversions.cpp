// AVX2 converts 64-bit integers one lane at a time. These forms stay in the vector: a double whose
// last bit is worth 1 holds an integer in its low bits.
#include "codegen/cpu/vectorizer/widen.hpp"

#include <bit>

namespace falx::cpu {
using namespace llvm;
namespace {

class Converter {
public:
  explicit Converter(Chunk& chunk)
      : builder_{chunk.builder},
        integers_{chunk.widen(builder_.getInt64Ty())},
        doubles_{chunk.widen(builder_.getDoubleTy())} {}

  Value* to_real(Value* whole, Type* type, bool is_signed) {
    if (type != doubles_) whole = without_ties(whole, is_signed);
    const double bias = is_signed ? 0x1p63 : 0;
    Value* high = as_double(builder_.CreateLShr(whole, 32), 0x1p84 + bias);
    Value* low = as_double(builder_.CreateAnd(whole, low_half), 0x1p52);
    Value* exact = builder_.CreateFSub(high, real(0x1p84 + bias + 0x1p52));
    return builder_.CreateFPTrunc(builder_.CreateFAdd(exact, low), type);
  }

  Value* to_integer(Value* value) {
    Value* whole =
        builder_.CreateUnaryIntrinsic(Intrinsic::trunc, builder_.CreateFPExt(value, doubles_));
    Value* high =
        builder_.CreateUnaryIntrinsic(Intrinsic::floor, builder_.CreateFMul(whole, real(0x1p-32)));
    Value* low = builder_.CreateFMA(high, real(-0x1p32), whole);
    return builder_.CreateOr(builder_.CreateShl(low_bits(high), 32),
                             builder_.CreateAnd(low_bits(low), low_half));
  }

private:
  static constexpr std::uint64_t low_half = 0xffff'ffff;

  Value* real(double value) { return ConstantFP::get(doubles_, value); }
  Value* integer(std::uint64_t value) { return ConstantInt::get(integers_, value); }

  Value* as_double(Value* bits, double zero) {
    return builder_.CreateBitCast(builder_.CreateXor(bits, std::bit_cast<std::uint64_t>(zero)),
                                  doubles_);
  }
  Value* low_bits(Value* whole) {
    return builder_.CreateBitCast(builder_.CreateFAdd(whole, real(0x1.8p52)), integers_);
  }

  /// The bits that a double would lose become one, so that the way to a float rounds only once.
  Value* without_ties(Value* whole, bool is_signed) {
    constexpr std::uint64_t lost = 0x7ff;
    constexpr std::uint64_t exact = std::uint64_t{1} << 53;
    Value* carried = builder_.CreateAdd(builder_.CreateAnd(whole, lost), integer(lost));
    Value* odd = builder_.CreateAnd(builder_.CreateOr(whole, carried), ~lost);
    Value* from_lowest = builder_.CreateAdd(whole, integer(is_signed ? exact : 0));
    return builder_.CreateSelect(
        builder_.CreateICmpUGT(from_lowest, integer(is_signed ? 2 * exact : exact)), odd, whole);
  }

  IRBuilderBase& builder_;
  Type* integers_;
  Type* doubles_;
};

bool is_real(const Type* type) { return type->isFloatTy() || type->isDoubleTy(); }

}  // namespace

Value* widen_long_conversion(Chunk& chunk, const CastInst& conversion, Value* lanes) {
  if (chunk.target.isa != Isa::avx2) return nullptr;
  Type* from = conversion.getSrcTy();
  Type* to = conversion.getDestTy();
  if (isa<SIToFPInst, UIToFPInst>(conversion) && from->isIntegerTy(64) && is_real(to))
    return Converter{chunk}.to_real(lanes, chunk.widen(to), isa<SIToFPInst>(conversion));
  if (isa<FPToSIInst, FPToUIInst>(conversion) && is_real(from) && to->isIntegerTy(64))
    return Converter{chunk}.to_integer(lanes);
  return nullptr;
}

}  // namespace falx::cpu

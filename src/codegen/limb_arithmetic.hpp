#pragma once

#include <llvm/IR/IRBuilder.h>

namespace falx::codegen {

/// An integer as 64-bit values, the least significant first.
using Limbs = llvm::SmallVector<llvm::Value*, 2>;

/// Emits arithmetic modulo 2^(64 n) on numbers of n limbs.
class LimbArithmetic {
public:
  explicit LimbArithmetic(llvm::IRBuilder<>& builder) : builder_{builder} {}

  /// Keeps the low `width` bits, in as many limbs as that takes.
  Limbs truncate(Limbs value, unsigned width);
  /// Extends a number of `width` bits, whose higher bits are zero, to fill `count` limbs.
  Limbs extend(Limbs value, unsigned width, std::size_t count, bool is_signed);

  Limbs select(llvm::Value* condition, const Limbs& a, const Limbs& b);
  Limbs add(const Limbs& a, const Limbs& b);
  Limbs negate(const Limbs& value);
  Limbs multiply(const Limbs& a, const Limbs& b);
  Limbs shift(llvm::Instruction::BinaryOps opcode, Limbs value, llvm::Value* distance);
  llvm::Value* compare(llvm::CmpInst::Predicate predicate, const Limbs& a, const Limbs& b);

  llvm::Value* to_real(const Limbs& value, llvm::Type* type, bool is_signed);
  Limbs from_real(llvm::Value* real, std::size_t count);

private:
  llvm::Value* size_to_real(const Limbs& value, llvm::Type* type);
  Limbs size_from_real(llvm::Value* real, std::size_t count);
  llvm::Value* high_product(llvm::Value* a, llvm::Value* b);
  llvm::Value* zero() { return builder_.getInt64(0); }

  llvm::IRBuilder<>& builder_;
};

}  // namespace falx::codegen

#include "codegen/limb_arithmetic.hpp"
#include "codegen/ptx/passes.hpp"
#include "codegen/rewriting.hpp"

namespace falx::ptx {
using namespace llvm;
namespace {

Value* to_real(IRBuilder<>& builder, Value* integer, Type* type, bool is_signed) {
  const unsigned count = divideCeil(integer->getType()->getIntegerBitWidth(), 64);
  Value* whole = builder.CreateIntCast(integer, builder.getIntNTy(64 * count), is_signed);
  codegen::Limbs limbs;
  for (unsigned limb = 0; limb < count; ++limb)
    limbs.push_back(
        builder.CreateTrunc(builder.CreateLShr(whole, 64 * limb), builder.getInt64Ty()));
  return codegen::LimbArithmetic{builder}.to_real(limbs, type, is_signed);
}

Value* to_integer(IRBuilder<>& builder, Value* real, Type* type) {
  const unsigned count = divideCeil(type->getIntegerBitWidth(), 64);
  Value* whole = Constant::getNullValue(type);
  for (const auto [place, limb] :
       enumerate(codegen::LimbArithmetic{builder}.from_real(real, count)))
    whole = builder.CreateOr(builder.CreateShl(builder.CreateZExt(limb, type), 64 * place), whole);
  return whole;
}

}  // namespace

void expand_conversions(codegen::Kernel& kernel) {
  const auto is_wide = [](Type* type) {
    return type->isIntegerTy() && type->getIntegerBitWidth() > 64;
  };
  for (CastInst* cast : codegen::all_of_class<CastInst>(kernel.entry())) {
    IRBuilder<> builder{cast};
    Value* source = cast->getOperand(0);
    if (isa<SIToFPInst, UIToFPInst>(cast) && is_wide(source->getType()))
      codegen::replace(*cast, to_real(builder, source, cast->getType(), isa<SIToFPInst>(cast)));
    else if (isa<FPToSIInst, FPToUIInst>(cast) && is_wide(cast->getType()))
      codegen::replace(*cast, to_integer(builder, source, cast->getType()));
  }
}

}  // namespace falx::ptx

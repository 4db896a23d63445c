#include "codegen/cpu/analysis/identity.hpp"

#include <llvm/IR/Constants.h>

namespace falx::cpu {
using namespace llvm;

Constant* identity_of(const AtomicRMWInst& update) {
  Type* type = update.getType();
  const unsigned bits = type->getScalarSizeInBits();
  switch (update.getOperation()) {
    case AtomicRMWInst::Add:
    case AtomicRMWInst::Or:
    case AtomicRMWInst::Xor:
    case AtomicRMWInst::UMax: return Constant::getNullValue(type);
    case AtomicRMWInst::And:
    case AtomicRMWInst::UMin: return Constant::getAllOnesValue(type);
    case AtomicRMWInst::Max: return ConstantInt::get(type, APInt::getSignedMinValue(bits));
    case AtomicRMWInst::Min: return ConstantInt::get(type, APInt::getSignedMaxValue(bits));
    case AtomicRMWInst::FAdd: return ConstantFP::getNegativeZero(type);
    case AtomicRMWInst::FMin:
    case AtomicRMWInst::FMax: return ConstantFP::getQNaN(type);
    default: return nullptr;
  }
}

}  // namespace falx::cpu

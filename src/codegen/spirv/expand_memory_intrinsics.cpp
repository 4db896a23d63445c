#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LowerMemIntrinsics.h>

using namespace llvm;

namespace falx::spirv {
namespace {

constexpr std::uint64_t max_unrolled_accesses = 32;

/// Loads everything before it stores anything, which serves memmove too.
bool unroll(MemIntrinsic& operation) {
  const auto* length = dyn_cast<ConstantInt>(operation.getLength());
  if (!length) return false;
  const std::uint64_t bytes = length->getZExtValue();
  auto* transfer = dyn_cast<MemTransferInst>(&operation);
  Align unit = std::min(commonAlignment(Align{8}, bytes), operation.getDestAlign().valueOrOne());
  if (transfer) unit = std::min(unit, transfer->getSourceAlign().valueOrOne());
  if (bytes / unit.value() > max_unrolled_accesses) return false;

  Builder builder{&operation};
  IntegerType* type = builder.getIntNTy(unit.value() * 8);
  SmallVector<Value*> values;
  if (transfer) {
    for (std::uint64_t offset = 0; offset < bytes; offset += unit.value())
      values.push_back(
          builder.CreateAlignedLoad(type, byte_offset(builder, transfer->getRawSource(), offset),
                                    unit, operation.isVolatile()));
  } else {
    Value* byte = builder.CreateZExt(cast<MemSetInst>(operation).getValue(), type);
    Value* ones = builder.getInt(APInt::getSplat(type->getBitWidth(), APInt{8, 1}));
    values.assign(bytes / unit.value(), builder.CreateMul(byte, ones));
  }
  for (const auto& [index, value] : enumerate(values))
    builder.CreateAlignedStore(value,
                               byte_offset(builder, operation.getRawDest(), index * unit.value()),
                               unit, operation.isVolatile());
  return true;
}

}  // namespace

Error expand_memory_intrinsics(codegen::Kernel& kernel) {
  const TargetTransformInfo target{kernel.module->getDataLayout()};
  for (MemIntrinsic* operation : all_of_class<MemIntrinsic>(*kernel.module)) {
    if (!unroll(*operation)) {
      if (auto* copy = dyn_cast<MemCpyInst>(operation))
        expandMemCpyAsLoop(copy, target);
      else if (auto* set = dyn_cast<MemSetInst>(operation))
        expandMemSetAsLoop(set);
      else if (!expandMemMoveAsLoop(cast<MemMoveInst>(operation), target))
        return unsupported(*operation);
    }
    operation->eraseFromParent();
  }
  return Error::success();
}

}  // namespace falx::spirv

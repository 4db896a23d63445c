#include "codegen/ptx/passes.hpp"
#include "codegen/rewriting.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/KnownBits.h>

namespace falx::ptx {
using namespace llvm;

void narrow_products(codegen::Kernel& kernel) {
  const auto is_narrow = [&](const Value* factor) {
    return computeKnownBits(factor, kernel.module->getDataLayout()).countMaxActiveBits() <= 32;
  };
  for (BinaryOperator* product : codegen::all_of_class<BinaryOperator>(kernel.entry())) {
    if (product->getOpcode() != Instruction::Mul || !product->getType()->isIntegerTy(64) ||
        all_of(product->operands(), IsaPred<ZExtInst, Constant>) ||
        !all_of(product->operands(), is_narrow))
      continue;
    IRBuilder<> builder{product};
    Type* word = builder.getInt32Ty();
    auto* instruction = InlineAsm::get(FunctionType::get(product->getType(), {word, word}, false),
                                       "mul.wide.u32 $0, $1, $2;", "=l,r,r", false);
    Value* first = builder.CreateTrunc(product->getOperand(0), word);
    Value* second = builder.CreateTrunc(product->getOperand(1), word);
    codegen::replace(*product, builder.CreateCall(instruction, {first, second}));
  }
}

}  // namespace falx::ptx

#include "codegen/passes/vector_casts.hpp"
#include "codegen/pipeline.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace falx::spirv {
namespace {

unsigned lanes_of(Type* type) {
  auto* vector = dyn_cast<FixedVectorType>(type);
  return vector ? vector->getNumElements() : 0;
}

Value* reduce_in_order(IntrinsicInst& reduction) {
  Builder builder{&reduction};
  const Intrinsic::ID id = reduction.getIntrinsicID();
  const unsigned opcode = getArithmeticReductionInstruction(id);
  Value* vector = reduction.getArgOperand(reduction.arg_size() - 1);
  Value* result = reduction.arg_size() == 2 ? reduction.getArgOperand(0) : nullptr;
  for (std::uint64_t lane = 0; lane < lanes_of(vector->getType()); ++lane) {
    Value* next = builder.CreateExtractElement(vector, lane);
    if (!result)
      result = next;
    else if (Instruction::isBinaryOp(opcode))
      result = builder.CreateBinOp(static_cast<Instruction::BinaryOps>(opcode), result, next);
    else
      result = builder.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(id), result, next);
  }
  return result;
}

}  // namespace

Error split_vectors(codegen::Kernel& kernel) {
  Module& module = *kernel.module;
  // LLVM's scalarizer keeps reductions, and the casts that change the number of lanes.
  for (IntrinsicInst* call : all_of_class<IntrinsicInst>(module))
    if (call->getCalledFunction()->getName().starts_with("llvm.vector.reduce."))
      replace(*call, reduce_in_order(*call));
  for (BitCastInst* cast : all_of_class<BitCastInst>(module))
    if (lanes_of(cast->getSrcTy()) != lanes_of(cast->getDestTy()))
      codegen::expand_vector_cast(*cast);
  return codegen::run_llvm_passes(
      module, "function(scalarizer<load-store;variable-insert-extract>,instsimplify,adce)");
}

}  // namespace falx::spirv

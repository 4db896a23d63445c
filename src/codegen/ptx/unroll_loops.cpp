#include "codegen/pipeline.hpp"
#include "codegen/ptx/passes.hpp"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace falx::ptx {
using namespace llvm;
namespace {

// In instructions, once unrolled.
constexpr std::uint64_t usual_limit = 600;
constexpr std::uint64_t limit_for_private_arrays = 6000;

bool indexes_private_array(const Instruction& instruction, const Loop& loop) {
  const Value* address = getLoadStorePointerOperand(&instruction);
  if (!address || loop.isLoopInvariant(address)) return false;
  const auto* array = dyn_cast<AllocaInst>(getUnderlyingObject(address));
  constexpr std::uint64_t fits_registers = 512;
  const auto bytes = array ? array->getAllocationSize(array->getDataLayout()) : std::nullopt;
  return bytes && *bytes <= fits_registers;
}

bool is_worth_unrolling(const Loop& loop, std::uint64_t rounds) {
  std::uint64_t size = 0;
  std::uint64_t limit = usual_limit;
  for (const BasicBlock* block : loop.blocks()) {
    size += block->size();
    if (any_of(*block, [&](const Instruction& each) { return indexes_private_array(each, loop); }))
      limit = limit_for_private_arrays;
  }
  return rounds != 0 && rounds * size <= limit;
}

bool mark_loops(Function& function) {
  DominatorTree dominators{function};
  LoopInfo loops{dominators};
  const TargetLibraryInfoImpl facts{function.getParent()->getTargetTriple()};
  TargetLibraryInfo library{facts};
  AssumptionCache assumptions{function};
  ScalarEvolution evolution{function, library, assumptions, dominators, loops};
  bool marked = false;
  for (Loop* loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || hasUnrollTransformation(loop) != TM_Unspecified ||
        !is_worth_unrolling(*loop, evolution.getSmallConstantTripCount(loop)))
      continue;
    LLVMContext& context = function.getContext();
    MDNode* full = MDNode::get(context, MDString::get(context, "llvm.loop.unroll.full"));
    loop->setLoopID(makePostTransformationMetadata(context, loop->getLoopID(), {}, full));
    marked = true;
  }
  return marked;
}

}  // namespace

Error unroll_loops(codegen::Kernel& kernel, const Job& job) {
  constexpr int deepest_nest = 4;
  for (int depth = 0; depth < deepest_nest && mark_loops(kernel.entry()); ++depth)
    if (auto error =
            codegen::run_llvm_passes(*kernel.module, codegen::scalar_passes, job.target.get()))
      return error;
  return Error::success();
}

}  // namespace falx::ptx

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
constexpr std::uint64_t limit_with_remainder = 200;
constexpr std::uint64_t limit_for_private_arrays = 6000;

bool indexes_private_array(const Instruction& instruction, const Loop& loop) {
  const Value* address = getLoadStorePointerOperand(&instruction);
  if (!address || loop.isLoopInvariant(address)) return false;
  const auto* array = dyn_cast<AllocaInst>(getUnderlyingObject(address));
  constexpr std::uint64_t fits_registers = 512;
  const auto bytes = array ? array->getAllocationSize(array->getDataLayout()) : std::nullopt;
  return bytes && *bytes <= fits_registers;
}

std::uint64_t size_of(const Loop& loop) {
  std::uint64_t size = 0;
  for (const BasicBlock* block : loop.blocks()) size += block->size();
  return size;
}

bool any_instruction(const Loop& loop, auto test) {
  return any_of(loop.blocks(), [&](const BasicBlock* block) { return any_of(*block, test); });
}

/// What to tell LLVM's unroller of a loop; null for nothing.
using Advise = function_ref<MDNode*(const Loop&, ScalarEvolution&, LLVMContext&)>;

MDNode* advise_whole(const Loop& loop, ScalarEvolution& evolution, LLVMContext& context) {
  const bool frees_array = any_instruction(
      loop, [&](const Instruction& each) { return indexes_private_array(each, loop); });
  const std::uint64_t size = evolution.getSmallConstantTripCount(&loop) * size_of(loop);
  if (size == 0 || size > (frees_array ? limit_for_private_arrays : usual_limit)) return nullptr;
  return MDNode::get(context, MDString::get(context, "llvm.loop.unroll.full"));
}

MDNode* advise_in_part(const Loop& loop, ScalarEvolution& evolution, LLVMContext& context) {
  if (!evolution.hasLoopInvariantBackedgeTakenCount(&loop) || any_instruction(loop, is_collective))
    return nullptr;
  // A loop that the data bounds is often short, and then only its remainder would run.
  const std::uint64_t known = evolution.getSmallConstantTripCount(&loop);
  const std::uint64_t bound = evolution.getSmallConstantMaxTripCount(&loop);
  const std::uint64_t most = known != 0 ? 16 : bound != 0 && bound <= 1 << 16 ? 8 : 4;
  const std::uint64_t count =
      bit_floor(std::min(most, (known != 0 ? usual_limit : limit_with_remainder) / size_of(loop)));
  if (count < 2 || (bound != 0 && bound < count)) return nullptr;
  return MDNode::get(context,
                     {MDString::get(context, "llvm.loop.unroll.count"),
                      ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), count))});
}

bool mark_loops(Function& function, Advise advise) {
  DominatorTree dominators{function};
  LoopInfo loops{dominators};
  const TargetLibraryInfoImpl facts{function.getParent()->getTargetTriple()};
  TargetLibraryInfo library{facts};
  AssumptionCache assumptions{function};
  ScalarEvolution evolution{function, library, assumptions, dominators, loops};
  bool marked = false;
  for (Loop* loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || hasUnrollTransformation(loop) != TM_Unspecified) continue;
    LLVMContext& context = function.getContext();
    MDNode* advice = advise(*loop, evolution, context);
    if (!advice) continue;
    loop->setLoopID(makePostTransformationMetadata(context, loop->getLoopID(), {}, advice));
    marked = true;
  }
  return marked;
}

}  // namespace

Error unroll_loops(codegen::Kernel& kernel, const Job& job) {
  constexpr int deepest_nest = 4;
  for (int depth = 0; depth < deepest_nest && mark_loops(kernel.entry(), advise_whole); ++depth)
    if (auto error =
            codegen::run_llvm_passes(*kernel.module, codegen::scalar_passes, job.target.get()))
      return error;
  return Error::success();
}

void plan_partial_unrolling(codegen::Kernel& kernel) { mark_loops(kernel.entry(), advise_in_part); }

}  // namespace falx::ptx

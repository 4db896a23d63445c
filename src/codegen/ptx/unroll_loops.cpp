#include "codegen/math_functions.hpp"
#include "codegen/pipeline.hpp"
#include "codegen/ptx/passes.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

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

bool becomes_sequence(const Instruction& instruction) {
  if (isa<FPMathOperator>(instruction) && instruction.hasApproxFunc()) return false;
  const auto* call = dyn_cast<CallInst>(&instruction);
  const Function* callee = call ? call->getCalledFunction() : nullptr;
  return instruction.getOpcode() == Instruction::FDiv || (callee && codegen::as_math_call(*callee));
}

std::uint64_t size_of(const Loop& loop) {
  // What an outer loop can hoist from unrolled sequences takes more registers than it is worth.
  const unsigned extra_for_sequence = loop.isOutermost() ? 0 : 11;
  std::uint64_t size = 0;
  for (const BasicBlock* block : loop.blocks())
    size += block->size() + extra_for_sequence * count_if(*block, becomes_sequence);
  return size;
}

bool any_instruction(const Loop& loop, auto test) {
  return any_of(loop.blocks(), [&](const BasicBlock* block) { return any_of(*block, test); });
}

struct Loops {
  explicit Loops(Function& owner) : function{owner} {}

  /// The innermost ones that neither the user nor a pass has decided on.
  SmallVector<Loop*, 4> open() const {
    return filter_to_vector<4>(all.getLoopsInPreorder(), [](const Loop* loop) {
      return loop->isInnermost() && hasUnrollTransformation(loop) == TM_Unspecified;
    });
  }

  Function& function;
  DominatorTree dominators{function};
  LoopInfo all{dominators};
  TargetLibraryInfoImpl facts{function.getParent()->getTargetTriple()};
  TargetLibraryInfo library{facts};
  AssumptionCache assumptions{function};
  ScalarEvolution evolution{function, library, assumptions, dominators, all};
};

bool mark_whole_loops(Function& function) {
  Loops loops{function};
  bool marked = false;
  for (Loop* loop : loops.open()) {
    const bool frees_array = any_instruction(
        *loop, [&](const Instruction& each) { return indexes_private_array(each, *loop); });
    const std::uint64_t size = loops.evolution.getSmallConstantTripCount(loop) * size_of(*loop);
    if (size == 0 || size > (frees_array ? limit_for_private_arrays : usual_limit)) continue;
    LLVMContext& context = function.getContext();
    loop->setLoopID(makePostTransformationMetadata(
        context, loop->getLoopID(), {},
        MDNode::get(context, MDString::get(context, "llvm.loop.unroll.full"))));
    marked = true;
  }
  return marked;
}

/// Less than two to leave the loop alone.
unsigned rounds_at_once(const Loop& loop, ScalarEvolution& evolution) {
  if (!evolution.hasLoopInvariantBackedgeTakenCount(&loop) || any_instruction(loop, is_collective))
    return 1;
  // A loop that the data bounds is often short, and then only its remainder would run.
  const std::uint64_t known = evolution.getSmallConstantTripCount(&loop);
  const std::uint64_t bound = evolution.getSmallConstantMaxTripCount(&loop);
  const std::uint64_t most = known != 0 ? 16 : bound != 0 && bound <= 1 << 16 ? 8 : 4;
  const std::uint64_t count =
      bit_floor(std::min(most, (known != 0 ? usual_limit : limit_with_remainder) / size_of(loop)));
  return bound != 0 && bound < count ? 1 : count;
}

}  // namespace

Error unroll_loops(codegen::Kernel& kernel, const Job& job) {
  constexpr int deepest_nest = 4;
  for (int depth = 0; depth < deepest_nest && mark_whole_loops(kernel.entry()); ++depth)
    if (auto error =
            codegen::run_llvm_passes(*kernel.module, codegen::scalar_passes, job.target.get()))
      return error;
  return Error::success();
}

Error unroll_in_part(codegen::Kernel& kernel, const Job& job) {
  // The analysis for merging leaves empty latches, and LLVM unrolls only where the latch exits.
  if (auto error = codegen::run_llvm_passes(*kernel.module,
                                            "function(loop(loop-rotate),loop-simplify,lcssa)"))
    return error;
  Loops loops{kernel.entry()};
  const TargetTransformInfo costs = job.target->getTargetTransformInfo(kernel.entry());
  for (Loop* loop : loops.open()) {
    const unsigned rounds = rounds_at_once(*loop, loops.evolution);
    if (rounds < 2) continue;
    if (loops.evolution.getSmallConstantTripCount(loop) != 0) {
      addStringMetadataToLoop(loop, "llvm.loop.unroll.count", rounds);
      continue;
    }
    // No metadata has LLVM write out the rounds that are left over too.
    const UnrollLoopOptions options{.Count = rounds,
                                    .Force = false,
                                    .Runtime = true,
                                    .AllowExpensiveTripCount = true,
                                    .UnrollRemainder = true,
                                    .ForgetAllSCEV = false,
                                    .SCEVExpansionBudget = 0};
    if (UnrollLoop(loop, options, &loops.all, &loops.evolution, &loops.dominators,
                   &loops.assumptions, &costs, nullptr,
                   /*PreserveLCSSA=*/true) == LoopUnrollResult::PartiallyUnrolled)
      loop->setLoopAlreadyUnrolled();
  }
  return Error::success();
}

}  // namespace falx::ptx

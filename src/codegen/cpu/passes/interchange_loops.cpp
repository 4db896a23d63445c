#include "codegen/cpu/passes/interchange_loops.hpp"

#include "codegen/cpu/analysis/shapes.hpp"
#include "codegen/cpu/markers.hpp"

#include <llvm/IR/PatternMatch.h>

namespace falx::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

/// Enough for the hardware's prefetcher, and few enough to leave tiles for many threads.
constexpr unsigned items_per_tile = 1024;
/// A stride of a work-group stays within a page or two, which the prefetcher follows anyway.
constexpr std::uint64_t longest_harmless_stride = max_group_size;
/// A loop that does more than this is not waiting for memory.
constexpr unsigned max_loop_instructions = 150;

bool takes_long_strides(const Loop& loop, const Shapes& shapes) {
  return any_of(loop.getHeader()->phis(), [&](PHINode& phi) {
    const Shape shape = shapes.of(&phi);
    Value* step = nullptr;
    Value* next = phi.getIncomingValueForBlock(loop.getLoopLatch());
    if (shape.is_uniform() || !shape.has_base() ||
        !match(next, m_c_Add(m_Specific(&phi), m_Value(step))))
      return false;
    const auto* known = dyn_cast<ConstantInt>(step);
    return !known || known->getValue().abs().ugt(longest_harmless_stride);
  });
}

bool streams_through_memory(const Loop& loop, const Shapes& shapes) {
  bool streams = false;
  unsigned size = 0;
  for (const BasicBlock* block : loop.blocks())
    for (const Instruction& instruction : *block) {
      if (codegen::called_builtin(instruction) == codegen::Builtin::group_barrier) return false;
      const Value* pointer = getLoadStorePointerOperand(&instruction);
      streams |= pointer && !loop.isLoopInvariant(pointer) && shapes.of(pointer).stride != 0 &&
                 !is_owned_memory(pointer);
      ++size;
    }
  return streams && size <= max_loop_instructions;
}

/// Its work-items run out of work one after another, unlike those of a matrix product.
bool ends_by_id(const Loop& loop, const Shapes& shapes) {
  const BasicBlock* exiting = loop.getExitingBlock();
  return exiting && shapes.schedule().is_divergent(exiting);
}

}  // namespace

void interchange_loops(codegen::Kernel& kernel, Job& job) {
  if (job.layout.is_scalar()) return;
  const Shapes shapes{kernel.entry(), job.layout};
  for (const Loop* loop : shapes.schedule().loops().getLoopsInPreorder()) {
    if (!loop->isInnermost() || !ends_by_id(*loop, shapes) || !takes_long_strides(*loop, shapes) ||
        !streams_through_memory(*loop, shapes))
      continue;
    IRBuilder<> builder{loop->getLoopLatch()->getTerminator()};
    const FunctionCallee barrier = kernel.module->getOrInsertFunction(
        name_of(codegen::Builtin::group_barrier), builder.getVoidTy(), builder.getInt32Ty());
    builder.CreateCall(barrier, ConstantInt::getSigned(builder.getInt32Ty(), yield_scope));
    if (!job.by_group) job.chunks_per_tile = std::max(2U, items_per_tile / job.layout.items());
  }
}

}  // namespace falx::cpu

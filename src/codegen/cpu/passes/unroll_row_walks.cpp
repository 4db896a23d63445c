#include "codegen/cpu/passes/unroll_row_walks.hpp"

#include "codegen/cpu/analysis/address_terms.hpp"
#include "codegen/cpu/analysis/shapes.hpp"
#include "codegen/cpu/markers.hpp"
#include "codegen/cpu/passes/normalize.hpp"
#include "codegen/pipeline.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace falx::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

constexpr unsigned max_walk_instructions = 40;
constexpr std::uint64_t record_bytes = 32;
constexpr std::uint64_t max_rounds = 8;

/// The bytes by which an address moves in each round, if that is a constant.
std::optional<std::uint64_t> step_of(const Value* pointer, const Loop& loop) {
  std::uint64_t step = 0;
  for (const auto& [term, factor] :
       AddressTerms::of(pointer, loop.getHeader()->getDataLayout()).factors) {
    if (loop.isLoopInvariant(term.first)) continue;
    const auto* counter = dyn_cast<PHINode>(term.first);
    if (!counter || counter->getParent() != loop.getHeader()) return std::nullopt;
    const Value* next = counter->getIncomingValueForBlock(loop.getLoopLatch());
    std::uint64_t increment = 0;
    if (!match(next, m_CombineOr(m_Add(m_Specific(counter), m_ConstantInt(increment)),
                                 m_PtrAdd(m_Specific(counter), m_ConstantInt(increment)))))
      return std::nullopt;
    step += factor * increment;
  }
  return step;
}

/// How many rounds to take at once; 1 to leave the loop alone.
unsigned rounds_for(const Loop& loop, const Shapes& shapes) {
  const BasicBlock& body = *loop.getHeader();
  const bool is_plain = loop.getNumBlocks() <= 2 && body.size() <= max_walk_instructions &&
                        !shapes.schedule().is_divergent(&body) &&
                        none_of(body, std::mem_fn(&Instruction::mayWriteToMemory));
  if (!is_plain) return 1;
  for (const Instruction& instruction : body) {
    const auto* load = dyn_cast<LoadInst>(&instruction);
    if (!load || isa<AllocaInst>(getUnderlyingObject(load->getPointerOperand()))) continue;
    const Shape shape = shapes.of(load->getPointerOperand());
    const std::uint64_t size = body.getDataLayout().getTypeStoreSize(load->getType());
    const bool is_gather = !shape.has_stride() ||
                           static_cast<std::uint64_t>(std::abs(shape.stride)) >= 2 * record_bytes;
    if (is_gather && step_of(load->getPointerOperand(), loop) == size)
      return std::clamp<std::uint64_t>(record_bytes / size, 1, max_rounds);
  }
  return 1;
}

}  // namespace

Error unroll_row_walks(codegen::Kernel& kernel, const Job& job) {
  const Layout likely =
      job.has_layout ? job.layout : Layout{.lanes = job.target.register_bytes / 4};
  make_schedulable(kernel.entry());
  bool any = false;
  const Shapes shapes{kernel.entry(), likely};
  for (Loop* loop : shapes.schedule().loops().getLoopsInPreorder()) {
    loop->getLoopLatch()->getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
    loop->getHeader()->getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
    const unsigned rounds = rounds_for(*loop, shapes);
    if (rounds == 1) continue;
    addStringMetadataToLoop(loop, "llvm.loop.unroll.count", rounds);
    any = true;
  }
  if (!any) return Error::success();
  Error error = codegen::run_llvm_passes(*kernel.module,
                                         "function(loop(loop-rotate),loop-unroll<O1;runtime;no-"
                                         "partial;no-peeling;no-upperbound;full-unroll-max=1>,"
                                         "instcombine<no-verify-fixpoint>,simplifycfg)",
                                         job.target.machine.get());
  return error ? std::move(error) : normalize(kernel);
}

}  // namespace falx::cpu

#include "codegen/pipeline.hpp"
#include "codegen/ptx/passes.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace falx::ptx {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

// In instructions.
constexpr std::size_t longest_step = 30;
constexpr std::size_t shortest_refill = 30;

/// The header only decides whether to refill, and the latch is the step.
struct RefillingLoop {
  BasicBlock* header;
  BasicBlock* step;
};

BranchInst* decision_of(BasicBlock* block) {
  auto* branch = dyn_cast<BranchInst>(block->getTerminator());
  return branch && branch->isConditional() ? branch : nullptr;
}

auto tests_of(BasicBlock* header) {
  return make_range(header->getFirstNonPHIIt(), header->getTerminator()->getIterator());
}

/// Whether the header compares a position that each step moves by a constant with a fixed limit.
bool tests_position(const Loop& loop, BasicBlock* header, BasicBlock* step) {
  auto* test = dyn_cast<ICmpInst>(decision_of(header)->getCondition());
  if (!test || !loop.isLoopInvariant(test->getOperand(1))) return false;
  auto* position = dyn_cast<PHINode>(test->getOperand(0));
  Value* before = nullptr;
  if (!position || position->getParent() != header ||
      !match(position->getIncomingValueForBlock(step), m_Add(m_Value(before), m_ConstantInt())))
    return false;
  return before->DoPHITranslation(step, header) == position;
}

std::optional<RefillingLoop> as_refilling(const Loop& loop) {
  BasicBlock* header = loop.getHeader();
  BasicBlock* step = loop.getLoopLatch();
  if (!step || step == header || loop.getExitingBlock() != step || !decision_of(step) ||
      !decision_of(header) || count(successors(header), step) != 1)
    return std::nullopt;
  std::size_t size = 0;
  for (const BasicBlock* block : loop.blocks()) {
    if (any_of(*block, is_collective)) return std::nullopt;
    size += block->size();
  }
  const auto is_pure = [](const Instruction& test) {
    return isSafeToSpeculativelyExecute(&test) && !test.mayReadFromMemory();
  };
  if (step->sizeWithoutDebug() - range_size(step->phis()) > longest_step ||
      size - header->size() - step->size() < shortest_refill ||
      !all_of(tests_of(header), is_pure) || !tests_position(loop, header, step))
    return std::nullopt;
  return RefillingLoop{header, step};
}

/// Afterwards the step, and what follows it, sees the header's values only through its own phis.
void pass_through_phis(const RefillingLoop& loop) {
  for (Instruction& value : *loop.header) {
    const auto is_in_step = [&](const Use& use) {
      const auto* user = cast<Instruction>(use.getUser());
      const auto* phi = dyn_cast<PHINode>(user);
      return (phi ? phi->getIncomingBlock(use) : user->getParent()) == loop.step;
    };
    if (none_of(value.uses(), is_in_step)) continue;
    auto* copy = PHINode::Create(value.getType(), 2, value.getName(), loop.step->begin());
    value.replaceUsesWithIf(copy, is_in_step);
    for (BasicBlock* before : predecessors(loop.step)) copy->addIncoming(&value, before);
  }
}

void nest(const RefillingLoop& loop) {
  pass_through_phis(loop);
  BranchInst* end = decision_of(loop.step);
  IRBuilder builder{end};
  ValueToValueMapTy next;
  for (PHINode& phi : loop.header->phis()) next[&phi] = phi.getIncomingValueForBlock(loop.step);
  for (Instruction& test : tests_of(loop.header)) {
    Instruction* copy = builder.Insert(test.clone());
    RemapInstruction(copy, next, RF_NoModuleLevelChanges | RF_IgnoreMissingLocals);
    next[&test] = copy;
  }
  const auto in_next_round = [&](Value* value) -> Value* {
    return next.count(value) != 0 ? &*next[value] : value;
  };
  const auto leads_to = [&](BranchInst* branch, Value* condition, BasicBlock* target) {
    return branch->getSuccessor(0) == target ? condition : builder.CreateNot(condition);
  };
  BranchInst* decision = decision_of(loop.header);
  Value* goes_on = leads_to(end, end->getCondition(), loop.header);
  Value* has_more = leads_to(decision, in_next_round(decision->getCondition()), loop.step);
  Value* again = builder.CreateLogicalAnd(goes_on, has_more);

  BasicBlock* after = loop.step->splitBasicBlock(end);
  loop.step->getTerminator()->eraseFromParent();
  BranchInst::Create(loop.step, after, again, loop.step);
  for (PHINode& phi : loop.step->phis())
    phi.addIncoming(in_next_round(phi.getIncomingValueForBlock(loop.header)), loop.step);
}

}  // namespace

Error nest_refills(codegen::Kernel& kernel) {
  if (auto error = codegen::run_llvm_passes(*kernel.module,
                                            "function(loop(loop-rotate),loop-simplify,lcssa)"))
    return error;
  const LoopInfo loops{DominatorTree{kernel.entry()}};
  std::vector<RefillingLoop> found;
  for (const Loop* loop : loops.getLoopsInPreorder())
    if (const auto refilling = as_refilling(*loop)) found.push_back(*refilling);
  std::ranges::for_each(found, nest);
  return found.empty() ? Error::success()
                       : codegen::run_llvm_passes(*kernel.module,
                                                  "function(instcombine<no-verify-fixpoint>)");
}

}  // namespace falx::ptx

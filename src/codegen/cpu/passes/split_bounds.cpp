#include "codegen/cpu/passes/split_bounds.hpp"

#include "codegen/cpu/analysis/shapes.hpp"
#include "codegen/cpu/markers.hpp"
#include "codegen/cpu/passes/recompute.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

namespace falx::cpu {
using namespace llvm;
using namespace llvm::PatternMatch;
using codegen::Builtin;
namespace {

/// Past this, a second copy costs more compile time than masks cost run time.
constexpr unsigned max_copied_instructions = 700;
constexpr unsigned max_check_instructions = 48;

struct Check {
  Instruction* condition;
  bool passes;  ///< Its value inside the bounds.
};

/// Whether the condition can plausibly have this value for most whole chunks.
bool is_bounds_check(Value* condition, bool passes, const Shapes& shapes) {
  Value* a = nullptr;
  Value* b = nullptr;
  if (shapes.of(condition).is_constant_in_chunk()) return true;
  if (match(condition, m_Not(m_Value(a)))) return is_bounds_check(a, !passes, shapes);
  if (passes ? match(condition, m_LogicalAnd(m_Value(a), m_Value(b)))
             : match(condition, m_LogicalOr(m_Value(a), m_Value(b))))
    return is_bounds_check(a, passes, shapes) && is_bounds_check(b, passes, shapes);
  const auto* compare = dyn_cast<ICmpInst>(condition);
  if (!compare || !compares_bases(*compare, shapes)) return false;
  const auto predicate = passes ? compare->getPredicate() : compare->getInversePredicate();
  const auto* bound = dyn_cast<ConstantInt>(compare->getOperand(1));
  const bool keeps_few =
      bound && !bound->uge(128) && (ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate));
  return predicate != CmpInst::ICMP_EQ && !keeps_few;
}

/// The divergent branches that guard most of what follows them.
SmallVector<Check> find_checks(Function& function, const Layout& layout) {
  const Shapes shapes{function, layout};
  const Schedule& schedule = shapes.schedule();
  DenseMap<Schedule::Block, unsigned> weight;
  for (const BasicBlock* block : reverse(schedule.blocks())) {
    weight[block] += block->size();
    if (!block->isEntryBlock()) weight[schedule.parent(block)] += weight.lookup(block);
  }
  SmallVector<Check> checks;
  const unsigned total = weight[&function.getEntryBlock()];
  for (BasicBlock* block : schedule.blocks()) {
    const auto* branch = dyn_cast<BranchInst>(block->getTerminator());
    if (!branch || !schedule.is_divergent(block)) continue;
    const auto guarded = [&](unsigned side) {
      const BasicBlock* target = branch->getSuccessor(side);
      return target->getSinglePredecessor() ? weight.lookup(target) : 0;
    };
    const bool passes = guarded(0) > guarded(1);
    const unsigned inside = guarded(passes ? 0 : 1);
    auto* condition = cast<Instruction>(branch->getCondition());
    if (inside >= 2 * guarded(passes ? 1 : 0) && 4 * inside >= total &&
        can_recompute(*condition, max_check_instructions) &&
        is_bounds_check(condition, passes, shapes))
      checks.push_back({condition, passes});
  }
  return checks;
}

/// Null if no chunk is partial.
Value* in_range(IRBuilderBase& builder, const codegen::Kernel& kernel, const Job& job) {
  Value* inside = nullptr;
  for (unsigned axis = 0; axis < kernel.table.dimensions; ++axis) {
    const unsigned step = job.tile(axis);
    if (step == 1 || (job.group[axis] != 0 && job.group[axis] % step == 0)) continue;
    Value* id = create_id(builder, job.by_group ? Builtin::local_id : Builtin::global_id, axis);
    Value* own = builder.CreateICmpULT(id, job.extent(builder, axis));
    inside = inside ? builder.CreateAnd(inside, own) : own;
  }
  return inside;
}

BasicBlock* copy_without(BasicBlock& body, ArrayRef<Check> checks) {
  Function& function = *body.getParent();
  ValueToValueMapTy copies;
  SmallVector<BasicBlock*> blocks;
  for (BasicBlock* block : to_vector(depth_first(&body)))
    copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, ".inside", &function));
  for (const Check& check : checks)
    copies[check.condition] = ConstantInt::getBool(function.getContext(), check.passes);
  remapInstructionsInBlocks(blocks, copies);
  for (BasicBlock* block : blocks) ConstantFoldTerminator(block);
  return blocks.front();
}

}  // namespace

void split_bounds(codegen::Kernel& kernel, const Job& job) {
  if (job.layout.is_scalar()) return;
  Function& function = kernel.entry();
  // The chunks of a group must all meet at the same barriers.
  const bool may_copy = function.getInstructionCount() <= max_copied_instructions &&
                        calls_to(*kernel.module, Builtin::group_barrier).empty();
  const SmallVector<Check> checks =
      may_copy ? find_checks(function, job.layout) : SmallVector<Check>{};

  BasicBlock& body = function.getEntryBlock();
  BasicBlock& start = new_entry_block(function);
  LLVMContext& context = function.getContext();
  auto* edge = BasicBlock::Create(context, "edge", &function);
  auto* outside = BasicBlock::Create(context, "outside", &function);
  ReturnInst::Create(context, outside);
  IRBuilder<> builder{edge};
  if (Value* inside = in_range(builder, kernel, job)) {
    builder.CreateCondBr(inside, &body, outside);
  } else {
    builder.CreateBr(&body);
  }

  builder.SetInsertPoint(&start);
  Value* whole = may_copy ? in_range(builder, kernel, job) : nullptr;
  DenseMap<Value*, Value*> recomputed;
  for (const Check& check : checks) {
    Value* condition = recompute(builder, check.condition, recomputed);
    if (!check.passes) condition = builder.CreateNot(condition);
    whole = whole ? builder.CreateAnd(whole, condition) : condition;
  }
  if (!whole) {
    builder.CreateBr(edge);
    return;
  }
  builder.CreateCondBr(create_marker(builder, Marker::whole_chunk, whole),
                       copy_without(body, checks), edge,
                       MDBuilder{context}.createBranchWeights(31, 1));
}

}  // namespace falx::cpu

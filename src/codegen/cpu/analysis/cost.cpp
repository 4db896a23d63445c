#include "codegen/cpu/analysis/cost.hpp"

#include "codegen/cpu/analysis/access_groups.hpp"
#include "codegen/cpu/markers.hpp"
#include "codegen/cpu/passes/defer_atomics.hpp"
#include "codegen/math_functions.hpp"

#include <llvm/IR/IntrinsicInst.h>

#include <cmath>
#include <numeric>

namespace falx::cpu {
using namespace llvm;
namespace {

constexpr double assumed_trips = 32;
constexpr double chunk_overhead = 2;
constexpr double lookahead_cycles = 32;
constexpr double gather_per_lane = 1;
constexpr double gather_per_register = 8;
constexpr double gather_latency = 150;  ///< Its slowest lane misses a cache or two.
constexpr unsigned cache_ways = 8;
constexpr std::int64_t cache_way_bytes = 4096;
constexpr double scatter_per_lane = 1.5;
constexpr double branch_per_lane = 6;  ///< With its share of mispredictions.

struct Timing {
  double issue;  ///< For each register.
  double latency;
};

Timing timing_of(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (call && codegen::as_math_call(*call->getCalledFunction())) return {16, 16};
  if (instruction.getOpcode() == Instruction::FDiv || instruction.isIntDivRem() ||
      (call && call->getIntrinsicID() == Intrinsic::sqrt))
    return isa<Constant>(instruction.getOperand(1)) && instruction.isIntDivRem() ? Timing{1.5, 8}
                                                                                 : Timing{4, 13};
  if (isa<PHINode, FreezeInst, BitCastInst, ExtractValueInst>(instruction)) return {0, 0};
  if (isa<GetElementPtrInst>(instruction)) return {0.1, 0};
  if (instruction.mayReadOrWriteMemory()) return {0.5, 6};
  if (instruction.getType()->isFloatingPointTy()) return {0.5, 3.5};
  return {0.3, 1.5};
}

class Estimator {
public:
  Estimator(const Shapes& shapes, const Target& target)
      : shapes_{shapes}, schedule_{shapes.schedule()}, layout_{shapes.layout()}, target_{target} {}

  /// One pass through a loop, or through the function if null.
  double once_through(const Loop* loop) const {
    double issue = 0;
    double inner = 0;
    const Shares shares = shares_in(loop);
    for (BasicBlock* block : schedule_.blocks()) {
      const Loop* own = schedule_.loops().getLoopFor(block);
      // One level of conditions is free: it is often a guard that nearly all pass.
      const double share = std::min(1.0, 2 * shares.lookup(block));
      if (own == loop) issue += share * block_cost(*block);
      if (own && own->getHeader() == block && own->getParentLoop() == loop)
        inner += share * assumed_trips * idle_factor(*own) * once_through(own);
    }
    // The costs for AVX-512 are calibrated without this term.
    if (target_.isa != Isa::avx512) issue = std::max(issue, exposed_latency(loop, issue));
    if (!loop || !loop->isInnermost()) return issue + inner;
    const double chain = longest_recurrence(*loop);
    return std::max(issue, chain) + (0.15 * std::min(issue, chain)) + spills(*loop);
  }

private:
  using Shares = DenseMap<const BasicBlock*, double>;

  /// How often each block runs in one pass. Lanes that part take every way, and others just one.
  Shares shares_in(const Loop* loop) const {
    Shares shares{{loop ? loop->getHeader() : schedule_.blocks().front(), 1}};
    for (BasicBlock* block : schedule_.blocks()) {
      if (loop && !loop->contains(block)) continue;
      const Loop* own = schedule_.loops().getLoopFor(block);
      const bool chooses = own == loop && !schedule_.is_divergent(block) &&
                           (loop ? !loop->isLoopExiting(block) : succ_size(block) > 2);
      const double share = std::min(1.0, shares.lookup(block)) / (chooses ? succ_size(block) : 1);
      for (const BasicBlock* next : successors(block))
        if (!own || next != own->getHeader()) shares[next] += share;
    }
    return shares;
  }

  double rows(const Value* value) const { return shapes_.of(value).per_row ? layout_.rows : 1; }

  double registers_for(double element_bytes) const {
    return std::ceil(layout_.lanes * element_bytes / target_.register_bytes);
  }

  double registers_for(const Instruction& instruction) const {
    if (const auto* compare = dyn_cast<ICmpInst>(&instruction);
        compare && compares_bases(*compare, shapes_))
      return 3;
    Type* type = isa<CmpInst, StoreInst>(instruction) ? instruction.getOperand(0)->getType()
                                                      : instruction.getType();
    if (!type->isSized() || shapes_.of(&instruction).has_base()) return 1;
    if (type->isIntegerTy(1)) return target_.has_mask_registers() ? 1 : registers_for(4);
    return registers_for(instruction.getDataLayout().getTypeStoreSize(type));
  }

  /// Whether each lane steps through memory alike, from a start of its own.
  bool walks_a_row(const Value* address, const Loop& loop, unsigned depth = 6) const {
    if (shapes_.of(address).is_uniform() || loop.isLoopInvariant(address)) return true;
    const auto* step = cast<Instruction>(address);
    if (isa<PHINode>(step)) return step->getType()->isPointerTy();
    const bool adds =
        isa<GetElementPtrInst, CastInst>(step) || step->getOpcode() == Instruction::Add;
    return adds && depth > 0 && all_of(step->operands(), [&](const Value* operand) {
             return walks_a_row(operand, loop, depth - 1);
           });
  }

  /// Rows that lie a power of two apart share a cache set, and more of them than it has ways evict
  /// one another. A pitch that is not known yet is often such a one.
  double conflict_factor(const AccessGroup& group) const {
    const Loop* loop = schedule_.loops().getLoopFor(group.leader().access->getParent());
    if (!loop || layout_.items() <= cache_ways || !walks_a_row(group.pointer(), *loop)) return 1;
    const Shape shape = shapes_.of(group.pointer());
    if (!shape.has_stride()) return 1.5;
    const std::int64_t sets = cache_way_bytes / std::gcd(shape.stride, cache_way_bytes);
    return layout_.lanes > sets * cache_ways ? 6 : 1;
  }

  /// Whether the lanes lie a pitch apart that is known only at run time.
  bool crosses_rows(const Value* address, unsigned depth = 6) const {
    const auto* step = dyn_cast<Instruction>(address);
    if (!step || depth == 0 || shapes_.of(step).has_stride()) return false;
    if (step->getOpcode() == Instruction::Mul)
      return shapes_.of(step->getOperand(0)).has_base() &&
             shapes_.of(step->getOperand(1)).has_base();
    return isa<GetElementPtrInst, CastInst, BinaryOperator>(step) &&
           any_of(step->operands(),
                  [&](const Value* operand) { return crosses_rows(operand, depth - 1); });
  }

  /// Lanes that run down the columns of a global array miss the cache at each element. A gather
  /// from local memory, which they may have been chosen to avoid, never does.
  double column_factor(const AccessGroup& group) const {
    const Value* pointer = group.pointer();
    return layout_.lane_axis != 0 && !is_owned_memory(pointer) && crosses_rows(pointer) ? 6 : 1;
  }

  /// Without an instruction for it, each lane's access hangs on a branch. In a loop that the data
  /// ends, nothing predicts those.
  double branching_cost(const AccessGroup& group) const {
    const bool has_instruction =
        group.element_bytes >= 4 && (target_.has_mask_registers() || !group.is_store());
    const Loop* loop = schedule_.loops().getLoopFor(group.leader().access->getParent());
    if (has_instruction || !loop || idle_factor(*loop) == 1) return 0;
    return branch_per_lane * layout_.lanes;
  }

  double access_cost(const AccessGroup& group) const {
    const Shape shape = shapes_.of(group.pointer());
    const double members = group.members.size();
    const double lanes = layout_.lanes;
    const double scattered = group.is_store() ? members * lanes * scatter_per_lane
                                              : (lanes * gather_per_lane) +
                                                    (registers_for(group.element_bytes) *
                                                     (members > 1 ? members : gather_per_register));
    if (!group.moves_whole_vectors(shape, target_))
      return scattered * std::max(conflict_factor(group), column_factor(group)) +
             branching_cost(group);
    const double moved = registers_for(std::abs(shape.stride));
    const double dense =
        std::abs(shape.stride) <= group.element_bytes ? 0.6 * moved : moved * (1 + (0.3 * members));
    if (shape.kind == Shape::linear) return dense;
    // The wider the vector, the more often it crosses whatever edge the guard watches.
    return dense + (shape.kind == Shape::guarded ? 0.5 : 3) + (scattered * lanes / 2048);
  }

  double block_cost(BasicBlock& block) const {
    const AccessGroups groups{block, shapes_};
    double cost = 0;
    for (const Instruction& instruction : block) {
      double own = timing_of(instruction).issue * registers_for(instruction);
      if (const AccessGroup* group = groups.of(instruction)) {
        own = group->leader().access == &instruction ? access_cost(*group) : 0;
      } else if (instruction.isAtomic() && !isa<FenceInst>(instruction)) {
        const bool owned = getAtomicSyncScopeID(&instruction) == SyncScope::SingleThread ||
                           is_deferred(instruction);
        const bool combined =
            isa<AtomicRMWInst>(instruction) && shapes_.of(instruction.getOperand(0)).is_uniform();
        own = (owned ? 2 : 20) * (combined ? 1.0 : layout_.lanes);
      } else if (instruction.isTerminator()) {
        own = instruction.getNumSuccessors() > 1 ? 1 : 0;
      }
      cost += own * rows(&instruction);
    }
    return cost + (2 * std::max(0.0, peak_registers(block, groups) - target_.registers));
  }

  double registers_held(const Instruction& value) const {
    const bool is_small = shapes_.of(&value).has_base() || value.getType()->isIntegerTy(1) ||
                          isa<GetElementPtrInst>(value);
    return is_small || value.getType()->isVoidTy() ? 0 : registers_for(value) * rows(&value);
  }

  /// Records are loaded whole before they are taken apart, and so need twice their room.
  double peak_registers(const BasicBlock& block, const AccessGroups& groups) const {
    double peak = 0;
    for (const Instruction& instruction : block)
      if (const AccessGroup* group = groups.of(instruction); group && group->members.size() > 1)
        peak = std::max(
            peak, 2.0 * group->fields * registers_for(group->element_bytes) * rows(&instruction));
    return peak;
  }

  /// A loop runs until its slowest lane is done.
  double idle_factor(const Loop& loop) const {
    SmallVector<BasicBlock*> exiting;
    loop.getExitingBlocks(exiting);
    const bool by_data = any_of(exiting, [&](BasicBlock* block) {
      const auto* compare = dyn_cast<ICmpInst>(block->getTerminator()->getOperand(0));
      return schedule_.is_divergent(block) && !(compare && compares_bases(*compare, shapes_));
    });
    return by_data ? std::pow(layout_.items(), 0.2) : 1;
  }

  double latency_of(const Instruction& instruction) const {
    const auto* load = dyn_cast<LoadInst>(&instruction);
    const bool gathers = load && !shapes_.of(load->getPointerOperand()).has_stride();
    return gathers ? gather_latency : timing_of(instruction).latency;
  }

  /// Neighbouring chunks or rounds hide one another's chains only as far as the processor looks
  /// ahead.
  double exposed_latency(const Loop* loop, double issue) const {
    DenseMap<const Value*, double> ready;
    double longest = 0;
    for (const BasicBlock* block : schedule_.blocks()) {
      if (schedule_.loops().getLoopFor(block) != loop) continue;
      for (const Instruction& instruction : *block) {
        double start = 0;
        for (const Value* operand : instruction.operands())
          start = std::max(start, ready.lookup(operand));
        ready[&instruction] = start + timing_of(instruction).latency;
        longest = std::max(longest, ready[&instruction]);
      }
    }
    return longest * std::min(1.0, issue / lookahead_cycles);
  }

  double longest_recurrence(const Loop& loop) const {
    double longest = 0;
    for (const PHINode& phi : loop.getHeader()->phis()) {
      DenseMap<const Value*, double> ready{{&phi, 0}};
      for (const BasicBlock* block : schedule_.blocks()) {
        if (!loop.contains(block)) continue;
        for (const Instruction& instruction : *block) {
          if (isa<PHINode>(instruction) && block == loop.getHeader()) continue;
          for (const Value* operand : instruction.operands())
            if (const auto from = ready.find(operand); from != ready.end()) {
              const double time = from->second + latency_of(instruction);
              ready[&instruction] = std::max(ready.lookup(&instruction), time);
            }
        }
      }
      longest = std::max(longest, ready.lookup(phi.getIncomingValueForBlock(loop.getLoopLatch())));
    }
    return longest;
  }

  /// What lives all round the loop, and a little room to compute in, against the registers.
  double spills(const Loop& loop) const {
    SmallPtrSet<const Instruction*, 16> live;
    for (const BasicBlock* block : loop.blocks())
      for (const Instruction& instruction : *block) {
        if (isa<PHINode>(instruction) && block == loop.getHeader()) {
          live.insert(&instruction);
          continue;
        }
        for (const Value* operand : instruction.operands())
          if (const auto* outside = dyn_cast<Instruction>(operand);
              outside && !loop.contains(outside))
            live.insert(outside);
      }
    double needed = 3 * registers_for(4);
    for (const Instruction* value : live) needed += registers_held(*value);
    return std::max(0.0, needed - target_.registers);
  }

  const Shapes& shapes_;
  const Schedule& schedule_;
  const Layout& layout_;
  const Target& target_;
};

}  // namespace

double estimate_cycles(const Shapes& shapes, const Target& target) {
  return chunk_overhead + Estimator{shapes, target}.once_through(nullptr);
}

}  // namespace falx::cpu

#include "codegen/cpu/passes/choose_layout.hpp"

#include "codegen/cpu/analysis/cost.hpp"
#include "codegen/cpu/vectorizer/vectorize.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/Process.h>

namespace falx::cpu {
using namespace llvm;
namespace {

constexpr unsigned max_lanes = 64;
constexpr unsigned max_rows = 8;

/// Larger code takes longer to compile and to fetch, so a wider layout has to earn its place.
double size_penalty(const Layout& layout, const Target& target, unsigned instructions) {
  const double registers = layout.items() * 4.0 / target.register_bytes;
  return 1 + (registers * (0.025 + (instructions / 20000.0)));
}

/// A loop that polls memory may be waiting for another work-item, as a spin lock does. In lockstep
/// that one would never get its turn.
bool polls_memory(Function& function) {
  const LoopInfo loops{DominatorTree{function}};
  return any_of(instructions(function), [&](const Instruction& access) {
    const bool polls = (access.isAtomic() || access.isVolatile()) && !access.use_empty();
    const auto* update = dyn_cast<AtomicRMWInst>(&access);
    const bool only_counts = update && update->getOperation() != AtomicRMWInst::Xchg &&
                             update->getOrdering() == AtomicOrdering::Monotonic &&
                             !PatternMatch::match(update->getValOperand(), PatternMatch::m_Zero());
    return polls && !only_counts && loops.getLoopFor(access.getParent());
  });
}

bool has_choices(Function& function) {
  const LoopInfo loops{DominatorTree{function}};
  return any_of(instructions(function), [&](const Instruction& instruction) {
    return isa<SelectInst>(instruction) ||
           (instruction.isTerminator() && instruction.getNumSuccessors() > 1 &&
            loops.getLoopFor(instruction.getParent()) &&
            !loops.getLoopFor(instruction.getParent())->isLoopExiting(instruction.getParent()));
  });
}

/// Those that hold most of the kernel, and that work-items both enter and leave in their own ways.
unsigned count_divergent_loops(const Shapes& shapes) {
  const Schedule& schedule = shapes.schedule();
  const unsigned whole = schedule.blocks().front()->getParent()->getInstructionCount();
  return count_if(schedule.loops().getLoopsInPreorder(), [&](const Loop* loop) {
    std::size_t size = 0;
    bool diverges = false;
    for (const BasicBlock* block : loop->blocks()) {
      size += block->size();
      diverges |= loop->isLoopExiting(block) && schedule.is_divergent(block);
    }
    const bool shares_counter = any_of(loop->getHeader()->phis(), [&](const PHINode& phi) {
      return shapes.of(&phi).is_uniform() && !shapes.of(&phi).per_row;
    });
    return diverges && !shares_counter && 2 * size > whole;
  });
}

class Chooser {
public:
  Chooser(codegen::Kernel& kernel, const Job& job) : function_{kernel.entry()}, job_{job} {
    for (unsigned axis = 0; axis < 3; ++axis) {
      const unsigned known = job.by_group ? job.group[axis] : job.variant.small_extent[axis];
      extents_[axis] = axis >= kernel.table.dimensions ? 1 : known != 0 ? known : 1U << 20;
    }
  }

  Layout choose() {
    // A scalar loop also pays for the branches that it mispredicts.
    best_cost_ = (has_choices(function_) ? 1.6 : 1.1) *
                 estimate_cycles(Shapes{function_, best_}, job_.target);
    const unsigned native = job_.target.register_bytes / 4;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const unsigned widest = std::min<unsigned>({max_lanes, 4 * native, bit_ceil(extents_[axis])});
      for (unsigned lanes = widest; lanes >= 4 && (lanes == widest || 2 * lanes >= native);
           lanes /= 2)
        try_rows({.lanes = lanes, .lane_axis = axis});
    }
    return best_;
  }

  /// The nearest layout that keeps to the kernel's axes.
  Layout fit(Layout layout) const {
    while (layout.lane_axis != 0 && extents_[layout.lane_axis] == 1) --layout.lane_axis;
    layout.row_axis = row_axis_for(layout.lane_axis);
    if (extents_[layout.row_axis] == 1) layout.rows = 1;
    return layout;
  }

private:
  unsigned row_axis_for(unsigned lane_axis) const {
    const unsigned first = lane_axis == 0 ? 1 : 0;
    if (extents_[first] != 1) return first;
    return lane_axis == 2 ? 1 : 2;
  }

  void try_rows(Layout layout) {
    layout.row_axis = row_axis_for(layout.lane_axis);
    const Shapes one_row{function_, layout};
    const unsigned divergent_already = count_divergent_loops(one_row);
    double previous = consider(one_row);
    const unsigned max_items = job_.target.registers * job_.target.register_bytes / 8;
    for (layout.rows = 2; layout.rows <= std::min(max_rows, extents_[layout.row_axis]) &&
                          layout.items() <= max_items;
         layout.rows *= 2) {
      const Shapes shapes{function_, layout};
      // Such rows share nothing in the main loop, and need masks.
      if (count_divergent_loops(shapes) > divergent_already) break;
      const double cost = consider(shapes);
      if (cost >= previous) break;
      previous = cost;
    }
  }

  double consider(const Shapes& shapes) {
    const Layout& layout = shapes.layout();
    double cost = estimate_cycles(shapes, job_.target) / layout.items();
    for (unsigned axis = 0; axis < 3; ++axis)
      cost *= static_cast<double>(alignTo(extents_[axis], layout.extent(axis))) / extents_[axis];
    cost *= size_penalty(layout, job_.target, function_.getInstructionCount());
    if (cost < best_cost_) {
      best_cost_ = cost;
      best_ = layout;
    }
    return cost;
  }

  Function& function_;
  const Job& job_;
  std::array<unsigned, 3> extents_{};
  Layout best_;
  double best_cost_ = 0;
};

}  // namespace

Expected<Layout> parse_layout(StringRef words) {
  Layout layout;
  StringRef rest = words;
  const bool is_read =
      !rest.consumeInteger(10, layout.lanes) && rest.consume_front_insensitive("x") &&
      !rest.consumeInteger(10, layout.rows) &&
      (rest.consume_front("@") ? to_integer(rest, layout.lane_axis) : rest.empty());
  if (!is_read || !isPowerOf2_32(layout.lanes) || layout.lanes > max_lanes ||
      !isPowerOf2_32(layout.rows) || layout.rows > max_rows || layout.lane_axis > 2)
    return createStringError(
        "'%s' is no layout. Use LANESxROWS or LANESxROWS@AXIS, with powers of two up to %ux%u and "
        "an axis from 0 to 2",
        words.str().c_str(), max_lanes, max_rows);
  layout.row_axis = layout.lane_axis == 0 ? 1 : 0;
  return layout;
}

Error choose_layout(codegen::Kernel& kernel, Job& job) {
  make_schedulable(kernel.entry());
  if (can_vectorize(kernel.entry())) {
    if (!job.has_layout && polls_memory(kernel.entry())) {
      job.fix_layout(Layout{});
      job.scalar_reason = "a loop polls memory, and could be waiting for another work-item";
    }
    if (job.has_layout) return Error::success();
    job.scalar_reason = "vectors were estimated to be slower";
    const std::string forced = sys::Process::GetEnv(forced_layout_variable).value_or("");
    Expected<Layout> layout = forced.empty() ? Chooser{kernel, job}.choose() : parse_layout(forced);
    if (!layout) return createFileError(forced_layout_variable, layout.takeError());
    job.fix_layout(forced.empty() ? *layout : Chooser{kernel, job}.fit(*layout));
    return Error::success();
  }
  if (!job.layout.is_scalar())
    return createStringError(
        "it uses sub-groups together with a variable-length array or an operation on a compiler's "
        "vector type; use sycl::vec and arrays of fixed size");
  job.fix_layout(Layout{});
  job.scalar_reason = "it has a variable-length array or a compiler's vector type";
  return Error::success();
}

}  // namespace falx::cpu

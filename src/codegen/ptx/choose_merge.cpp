#include "codegen/ptx/passes.hpp"
#include "codegen/ptx/variance.hpp"
#include "codegen/rewriting.hpp"

namespace falx::ptx {
using namespace llvm;
using codegen::Builtin;
namespace {

bool has_group_barrier(const BasicBlock* block) {
  return any_of(*block, [](const Instruction& instruction) {
    return codegen::called_builtin(instruction) == Builtin::group_barrier;
  });
}

/// The work-items of one sub-group must stay the threads of one warp, in their order.
bool keeps_sub_groups(const Merge& merge, const codegen::Kernel& kernel, const Job& job) {
  if ((kernel.table.needs & needs_sub_groups) == 0) return true;
  const auto slower_axes = drop_begin(job.variant.group, merge.axis + 1);
  return !merge.adjacent && job.group_items() / merge.items % warp_size == 0 &&
         all_of(slower_axes, [](unsigned size) { return size == 1; });
}

bool is_possible(const Merge& merge, const Variance& variance, const codegen::Kernel& kernel,
                 const Job& job) {
  const auto can_part = [&](const BasicBlock* block) {
    const Fork* fork = variance.fork_at(block);
    return !fork || (fork->join && none_of(fork->blocks, has_group_barrier));
  };
  return job.variant.group[merge.axis] % merge.items == 0 && keeps_sub_groups(merge, kernel, job) &&
         all_of(variance.joint_blocks(), can_part);
}

}  // namespace

Error choose_merge(codegen::Kernel& kernel, Job& job) {
  // A work-item that waits for another must not share its thread.
  if (!job.knows_group() || (kernel.table.needs & needs_concurrency) != 0 ||
      !codegen::all_of_class<AllocaInst>(kernel.entry()).empty() || !job.forced_merge)
    return Error::success();
  if (auto error = move_values_to_variables(kernel)) return error;
  const Merge merge = *job.forced_merge;
  if (is_possible(merge, Variance{kernel.entry(), merge.axis}, kernel, job)) job.merge = merge;
  return Error::success();
}

}  // namespace falx::ptx

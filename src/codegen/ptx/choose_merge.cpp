#include "codegen/ptx/access_pattern.hpp"
#include "codegen/ptx/passes.hpp"
#include "codegen/ptx/variance.hpp"
#include "codegen/rewriting.hpp"

namespace falx::ptx {
using namespace llvm;
namespace {

bool has_collective(const BasicBlock* block) { return any_of(*block, is_collective); }

bool fits_group(const Merge& merge, const codegen::Kernel& kernel, const Job& job) {
  if (job.variant.group[merge.axis] % merge.items != 0) return false;
  if ((kernel.table.needs & needs_sub_groups) == 0) return true;
  // The work-items of one sub-group must stay the threads of one warp, in their order.
  const auto slower_axes = drop_begin(job.variant.group, merge.axis + 1);
  return !merge.adjacent && job.group_items() / merge.items % warp_size == 0 &&
         all_of(slower_axes, [](unsigned size) { return size == 1; });
}

/// Wherever the work-items may part, they must meet again before a barrier or a shuffle.
bool can_part(const Variance& variance) {
  return all_of(variance.joint_blocks(), [&](const BasicBlock* block) {
    const Fork* fork = variance.fork_at(block);
    return !fork || (fork->join && none_of(fork->blocks, has_collective));
  });
}

/// What the work-items would run, in instructions of one.
struct Work {
  unsigned together = 0;
  unsigned alone = 0;  ///< The copies for where they may part.
  unsigned loads_together = 0;
  bool loops_alone = false;
};

unsigned size_of(const BasicBlock& block) {
  return count_if(
      block, [](const Instruction& each) { return !isa<AllocaInst>(each) && !variable_of(each); });
}

Work measure(const Variance& variance) {
  Work work;
  for (const BasicBlock* block : variance.joint_blocks()) {
    work.together += size_of(*block);
    work.loads_together += count_if(*block, reads_data);
    const Fork* fork = variance.fork_at(block);
    if (!fork) continue;
    for (const BasicBlock* part : fork->blocks) work.alone += size_of(*part);
    work.loops_alone |= !fork->mostly_agree && fork->has_loop();
  }
  return work;
}

bool is_worthwhile(const Merge& merge, const Variance& variance, const Job& job) {
  // Longer code has enough to do while it waits, and would run out of registers.
  constexpr unsigned most_together = 2400;
  constexpr unsigned most_alone = 6000;
  const Work work = measure(variance);
  return job.group_items() / merge.items >= warp_size && work.loads_together != 0 &&
         !work.loops_alone && work.together * merge.items <= most_together &&
         work.alone * merge.items <= most_alone;
}

/// The most promising first.
SmallVector<Merge> candidates(const codegen::Kernel& kernel, const Job& job) {
  if (job.forced_merge) return {*job.forced_merge};
  const Variant& variant = job.variant;
  const unsigned most = job.by_group ? variant.spare_items_in_group : variant.spare_items;
  SmallVector<Merge> merges;
  // In short rows, a warp of such threads would touch too many of them.
  for (unsigned items = most; items > 1 && variant.group[0] >= warp_size; items /= 2)
    if (neighbours_share_accesses(kernel.entry(), items)) merges.push_back({items, 0, true});
  // Their lines must stay in the cache from the first field to the last.
  if (reads_large_records(kernel.entry())) return merges;
  for (unsigned items = most; items > 1; items /= 2) {
    // Neighbouring rows often read the same elements.
    for (const bool adjacent : {true, false})
      for (const unsigned axis : {1, 2}) merges.push_back({items, axis, adjacent});
    if (variant.group[0] / items >= warp_size) merges.push_back({items, 0, false});
  }
  return merges;
}

}  // namespace

Error choose_merge(codegen::Kernel& kernel, Job& job) {
  // The analysis takes time with the square of the size.
  constexpr unsigned longest_kernel = 3000;
  if (!job.knows_group() || job.blocks.staging_bytes != 0 ||
      kernel.entry().getInstructionCount() > longest_kernel)
    return Error::success();
  // A work-item that waits for another must not share its thread.
  if ((kernel.table.needs & needs_concurrency) != 0 ||
      !codegen::all_of_class<AllocaInst>(kernel.entry()).empty())
    return Error::success();
  SmallVector<Merge> merges = candidates(kernel, job);
  erase_if(merges, [&](const Merge& merge) { return !fits_group(merge, kernel, job); });
  if (merges.empty()) return Error::success();

  if (auto error = move_values_to_variables(kernel)) return error;
  for (const Merge& merge : merges) {
    const Variance variance{kernel.entry(), merge.axis};
    if (!can_part(variance) || !(job.forced_merge || is_worthwhile(merge, variance, job))) continue;
    job.merge = merge;
    break;
  }
  return Error::success();
}

}  // namespace falx::ptx

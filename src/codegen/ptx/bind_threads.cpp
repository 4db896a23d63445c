#include "codegen/ptx/passes.hpp"
#include "codegen/rewriting.hpp"

#include <llvm/IR/IntrinsicsNVPTX.h>

namespace falx::ptx {
using namespace llvm;
using codegen::Builtin;
namespace {

/// A GPU starts about one block in a cycle, which is too few for small blocks of short threads.
constexpr unsigned wanted_threads = 256;

using Ids = std::array<Value*, 3>;

class ThreadBinder {
public:
  ThreadBinder(codegen::Kernel& kernel, const Job& job)
      : kernel_{kernel}, job_{job}, builder_{kernel, job} {}

  void run(unsigned block_threads) {
    Value* thread = read(Intrinsic::nvvm_read_ptx_sreg_tid_x,
                         builder_.index(block_threads != 0 ? block_threads : max_group_size));
    Ids sizes;
    for (unsigned axis = 0; axis < 3; ++axis) sizes[axis] = builder_.group_size(axis);
    sizes[job_.merge.axis] =
        builder_.CreateUDiv(sizes[job_.merge.axis], builder_.index(job_.merge.items));
    Value* rest = thread;
    const Ids local = take_apart(rest, sizes);
    Ids group = block_ids();

    const unsigned groups = job_.blocks.groups_per_block;
    const unsigned axis = job_.blocks.axis;
    if (groups > 1) {
      group[axis] = builder_.join(group[axis], builder_.index(groups), rest);
      builder_.return_unless(builder_.CreateICmpULT(group[axis], builder_.group_count(axis)));
    }
    answer(Builtin::local_id, local);
    answer(Builtin::group_id, group);
    for (CallInst* lane : calls_to(*kernel_.module, Builtin::sub_group_local_id)) {
      builder_.SetInsertPoint(lane);
      Value* own = builder_.CreateAnd(thread, sub_group_size(kernel_.table) - 1);
      codegen::replace(*lane, builder_.CreateTrunc(own, lane->getType()));
    }
  }

private:
  Value* read(Intrinsic::ID special_register, Value* limit, std::uint64_t otherwise = INT32_MAX) {
    CallInst* call = builder_.CreateIntrinsic(special_register, {});
    bound_result(*call, limit, otherwise);
    return builder_.to_index(call);
  }

  /// Leaves in `number` what is left after the slowest axis.
  Ids take_apart(Value*& number, const Ids& sizes) {
    Ids ids;
    for (unsigned axis = 0; axis < 3; ++axis) {
      ids[axis] = builder_.CreateURem(number, sizes[axis]);
      number = builder_.CreateUDiv(number, sizes[axis]);
    }
    return ids;
  }

  Ids block_ids() {
    Ids counts;
    for (unsigned axis = 0; axis < 3; ++axis) counts[axis] = builder_.group_count(axis);
    counts[job_.blocks.axis] =
        builder_.divide_up(counts[job_.blocks.axis], builder_.index(job_.blocks.groups_per_block));
    if (job_.variant.general_ids) return block_ids_from_one_row(counts);

    Ids ids;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const unsigned groups = axis == job_.blocks.axis ? job_.blocks.groups_per_block : 1;
      const unsigned items = std::max(job_.variant.group[axis], 1U) * groups;
      ids[axis] =
          read(block_id_registers[axis], counts[axis], divideCeil(codegen::narrow_id_limit, items));
    }
    return ids;
  }

  Ids block_ids_from_one_row(const Ids& counts) {
    Value* first = builder_.argument(builder_.getInt64Ty(), offsetof(LaunchArguments, first_block));
    Value* number = builder_.CreateNUWAdd(
        first, read(Intrinsic::nvvm_read_ptx_sreg_ctaid_x, builder_.index(INT32_MAX)));
    return kernel_.table.dimensions == 1 ? Ids{number, builder_.index(0), builder_.index(0)}
                                         : take_apart(number, counts);
  }

  void answer(Builtin query, const Ids& ids) {
    for (CallInst* call : calls_to(*kernel_.module, query)) {
      builder_.SetInsertPoint(call);
      const std::uint64_t axis = cast<ConstantInt>(call->getArgOperand(0))->getZExtValue();
      codegen::replace(*call, builder_.CreateZExt(ids[axis], call->getType()));
    }
  }

  codegen::Kernel& kernel_;
  const Job& job_;
  LaunchBuilder builder_;
};

}  // namespace

void bind_threads(codegen::Kernel& kernel, Job& job) {
  const unsigned group_threads = job.group_items() / job.merge.items;
  job.blocks.items_per_thread = job.merge.items;
  job.blocks.axis = job.merge.axis;
  if (job.merge.items > 1 && !job.by_group)
    job.blocks.groups_per_block = std::max(wanted_threads / group_threads, 1U);

  const unsigned threads = group_threads * job.blocks.groups_per_block;
  // With this the driver's compiler keeps to the registers that so many threads can have.
  kernel.entry().addFnAttr("nvvm.maxntid", std::to_string(threads != 0 ? threads : max_group_size));
  ThreadBinder{kernel, job}.run(threads);
}

}  // namespace falx::ptx

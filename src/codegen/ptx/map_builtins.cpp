#include "codegen/ptx/passes.hpp"
#include "codegen/rewriting.hpp"

#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace falx::ptx {
using namespace llvm;
using codegen::Builtin;
namespace {

/// The lanes of the warp that are in this thread's sub-group.
Value* members(LaunchBuilder& builder, unsigned lanes) {
  if (lanes == warp_size) return builder.getInt32(~0U);
  Value* thread = builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_tid_x, {});
  return builder.CreateShl(builder.getInt32((1U << lanes) - 1),
                           builder.CreateAnd(thread, warp_size - lanes));
}

Value* shuffle(LaunchBuilder& builder, Value* value, Value* lane, unsigned lanes) {
  // The bits of the lane's number that stay the thread's own, and then the highest lane.
  Value* segments = builder.getInt32((warp_size - lanes) << 8 | (warp_size - 1));
  Value* mask = members(builder, lanes);
  const auto move = [&](Value* bits) {
    Value* word = builder.CreateTrunc(bits, builder.getInt32Ty());
    return builder.CreateZExt(
        builder.CreateIntrinsic(Intrinsic::nvvm_shfl_sync_idx_i32, {mask, word, lane, segments}),
        value->getType());
  };
  Value* low = move(value);
  if (value->getType()->isIntegerTy(32)) return low;
  return builder.CreateOr(builder.CreateShl(move(builder.CreateLShr(value, 32)), 32), low);
}

/// A barrier orders the memory of its own threads. Others need a fence on either side.
void fence_beyond_group(LaunchBuilder& builder, const Value* scope) {
  // The optimizer may have merged two barriers.
  const auto* known = dyn_cast<ConstantInt>(scope);
  const auto reach = known ? static_cast<MemoryScope>(known->getZExtValue()) : MemoryScope::system;
  if (reach <= MemoryScope::work_group) return;
  builder.CreateFence(
      AtomicOrdering::AcquireRelease,
      builder.getContext().getOrInsertSyncScopeID(reach == MemoryScope::device ? "device" : ""));
}

void map_barrier(LaunchBuilder& builder, CallInst& barrier, Intrinsic::ID instruction,
                 Value* operand) {
  fence_beyond_group(builder, barrier.getArgOperand(0));
  builder.CreateIntrinsic(instruction, operand);
  fence_beyond_group(builder, barrier.getArgOperand(0));
  barrier.eraseFromParent();
}

Value* address_argument(LaunchBuilder& builder, std::size_t offset) {
  return builder.argument(builder.getPtrTy(global_space), offset);
}

/// The host reads this to know which commands are over, and which kernel was running at a fault.
void report_start(LaunchBuilder& builder, unsigned dimensions) {
  Value* ids = builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_tid_x, {});
  for (unsigned axis = 0; axis < dimensions; ++axis)
    ids = builder.CreateOr(ids, builder.CreateIntrinsic(block_id_registers[axis], {}));
  Value* progress = address_argument(builder, offsetof(LaunchArguments, progress_address));
  Value* is_first = builder.CreateIsNull(ids);
  Value* reports = builder.CreateAnd(is_first, builder.CreateIsNotNull(progress));
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(reports, builder.GetInsertPoint(), false));
  builder.CreateStore(builder.argument(builder.getInt64Ty(), offsetof(LaunchArguments, number)),
                      progress, /*isVolatile=*/true);
  builder.keep_variables_first(*builder.GetInsertBlock()->getSingleSuccessor());
}

}  // namespace

void map_builtins(codegen::Kernel& kernel, const Job& job) {
  LaunchBuilder builder{kernel, job};
  report_start(builder, kernel.table.dimensions);
  const unsigned lanes = sub_group_size(kernel.table);
  for (CallInst* call : codegen::all_of_class<CallInst>(kernel.entry())) {
    const auto builtin = codegen::called_builtin(*call);
    builder.SetInsertPoint(call);
    if (builtin == Builtin::group_barrier) {
      map_barrier(builder, *call, Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                  builder.getInt32(0));
    } else if (builtin == Builtin::sub_group_barrier) {
      map_barrier(builder, *call, Intrinsic::nvvm_bar_warp_sync, members(builder, lanes));
    } else if (builtin == Builtin::shuffle_32 || builtin == Builtin::shuffle_64) {
      codegen::replace(*call,
                       shuffle(builder, call->getArgOperand(0), call->getArgOperand(1), lanes));
    } else if (builtin == Builtin::trap) {
      // PTX's own trap would end all use of the GPU in this process.
      Value* flag = address_argument(builder, offsetof(LaunchArguments, trap_address));
      codegen::replace(*call, builder.CreateStore(builder.getInt32(1), flag));
    }
  }
}

}  // namespace falx::ptx

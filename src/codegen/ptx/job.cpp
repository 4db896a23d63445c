#include "codegen/ptx/job.hpp"

#include <llvm/IR/MDBuilder.h>

namespace falx::ptx {
using namespace llvm;
namespace {

Value* within(LoadInst* size, std::uint64_t limit) {
  const unsigned bits = size->getType()->getIntegerBitWidth();
  size->setMetadata(LLVMContext::MD_range,
                    MDBuilder{size->getContext()}.createRange(APInt{bits, 1}, APInt{bits, limit}));
  size->setMetadata(LLVMContext::MD_noundef, MDNode::get(size->getContext(), {}));
  return size;
}

}  // namespace

LaunchBuilder::LaunchBuilder(const codegen::Kernel& kernel, const Job& job)
    : IRBuilder{kernel.module->getContext()}, kernel_{kernel}, job_{job} {
  SetInsertPointPastAllocas(&kernel.entry());
}

Value* LaunchBuilder::join(Value* high, Value* count, Value* low) {
  return CreateAdd(CreateMul(high, count, "", true, true), low, "", true, true);
}

Value* LaunchBuilder::divide_up(Value* dividend, Value* divisor) {
  return CreateUDiv(CreateNUWAdd(dividend, CreateSub(divisor, index(1))), divisor);
}

LoadInst* LaunchBuilder::argument(Type* type, std::size_t offset) {
  return CreateLoad(type, CreateConstInBoundsGEP1_64(getInt8Ty(), kernel_.entry().getArg(0),
                                                     job_.arguments_offset + offset));
}

codegen::Capture LaunchBuilder::global_size_capture(unsigned axis) {
  const std::size_t offset = offsetof(LaunchArguments, global_size) + 8 * axis;
  return {static_cast<std::uint32_t>(job_.arguments_offset + offset),
          static_cast<std::uint16_t>(index_type()->getBitWidth() / 8)};
}

Value* LaunchBuilder::global_size(unsigned axis) {
  if (axis >= kernel_.table.dimensions || kernel_.table.kind == KernelKind::single_task)
    return index(1);
  const codegen::Capture capture = global_size_capture(axis);
  for (const codegen::KnownCapture& known : job_.variant.constants)
    if (known.capture == capture) return index(known.value);
  return within(argument(index_type(), capture.offset - job_.arguments_offset),
                job_.variant.general_ids ? 0 : codegen::narrow_id_limit);
}

Value* LaunchBuilder::offset(unsigned axis) {
  if (!job_.variant.general_ids) return index(0);
  return argument(index_type(), offsetof(LaunchArguments, offset) + 8 * axis);
}

Value* LaunchBuilder::group_size(unsigned axis) {
  if (axis >= kernel_.table.dimensions) return index(1);
  if (job_.knows_group()) return index(job_.variant.group[axis]);
  return to_index(within(argument(getInt32Ty(), offsetof(LaunchArguments, group) + 4 * axis),
                         max_group_size + 1));
}

Value* LaunchBuilder::group_count(unsigned axis) {
  Value* items = global_size(axis);
  return divide_up(items, group_size(axis));
}

void LaunchBuilder::return_unless(Value* condition) {
  BasicBlock* head = GetInsertBlock();
  BasicBlock* body = head->splitBasicBlock(GetInsertPoint(), "body");
  keep_variables_first(*body);
  BasicBlock* idle = BasicBlock::Create(getContext(), "idle", head->getParent());
  ReturnInst::Create(getContext(), idle);
  head->getTerminator()->eraseFromParent();
  BranchInst::Create(body, idle, condition, head);
  SetInsertPoint(body->begin());
}

void LaunchBuilder::keep_variables_first(BasicBlock& rest) {
  for (Instruction& instruction : make_early_inc_range(rest))
    if (isa<AllocaInst>(instruction) && isa<Constant>(instruction.getOperand(0)))
      instruction.moveBefore(kernel_.entry().getEntryBlock().begin());
}

bool is_collective(const Instruction& instruction) {
  using enum codegen::Builtin;
  const auto builtin = codegen::called_builtin(instruction);
  return builtin &&
         is_contained({group_barrier, sub_group_barrier, shuffle_32, shuffle_64}, *builtin);
}

void bound_result(CallInst& call, Value* limit, std::uint64_t otherwise) {
  const auto* known = dyn_cast<ConstantInt>(limit);
  const unsigned bits = call.getType()->getIntegerBitWidth();
  const std::uint64_t end = known ? std::min(known->getZExtValue(), otherwise) : otherwise;
  call.removeRetAttr(Attribute::Range);
  call.addRangeRetAttr({APInt{bits, 0}, APInt{bits, end}});
}

}  // namespace falx::ptx

#include "codegen/spirv/kernel_abi.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

using namespace llvm;
using falx::codegen::Builtin;

namespace falx::spirv {
namespace {

Value* load_address(Builder& builder, std::size_t offset) {
  Value* address = load_launch_argument(builder, builder.getInt64Ty(), offset);
  return builder.CreateIntToPtr(address, builder.getPtrTy());
}

Value* true_global_size(Builder& builder, std::uint64_t axis) {
  return load_launch_argument(builder, builder.getInt64Ty(),
                              offsetof(LaunchArguments, global_size) + axis * 8);
}

void describe_constant(Argument& argument, std::uint64_t bytes) {
  argument.addAttr(Attribute::NoAlias);
  argument.addAttr(Attribute::ReadOnly);
  argument.addAttr(Attribute::NoUndef);
  argument.addAttr(Attribute::getWithDereferenceableBytes(argument.getContext(), bytes));
  argument.addAttr(Attribute::getWithAlignment(argument.getContext(), Align{8}));
}

/// The new entry takes the closure as a parameter in any case, so that the optimizer knows that
/// it is constant. assign_address_spaces drops the parameter of one that is passed in memory.
Function& change_parameters(codegen::Kernel& kernel) {
  Function& old = kernel.entry();
  Type* pointer = PointerType::getUnqual(old.getContext());
  Function& entry = move_body(old, {pointer, pointer, pointer});
  describe_constant(*entry.getArg(launch_parameter), sizeof(LaunchArguments));
  describe_constant(*entry.getArg(closure_parameter), closure_words(kernel.table) * 8);
  old.getArg(0)->replaceAllUsesWith(entry.getArg(closure_parameter));
  old.eraseFromParent();
  return entry;
}

void guard_range(Function& entry, unsigned dimensions) {
  BasicBlock* head = &entry.getEntryBlock();
  BasicBlock* body = head->splitBasicBlock(head->begin(), "body");
  for (AllocaInst* variable : all_of_class<AllocaInst>(entry))
    if (variable->getParent() == body && isa<Constant>(variable->getArraySize()))
      variable->moveBefore(head->getTerminator()->getIterator());
  head->getTerminator()->eraseFromParent();
  BasicBlock* padding = BasicBlock::Create(entry.getContext(), "padding", &entry);
  Builder{padding}.CreateRetVoid();

  Builder builder{head};
  SmallVector<Value*> inside;
  for (unsigned axis = 0; axis < dimensions; ++axis) {
    Value* id = query_axis(builder, Builtin::global_id, axis);
    // In this form a CPU's driver makes it the bound of its loop, and needs no masks.
    Value* offset = query_axis(builder, Builtin::global_offset, axis);
    Value* end = builder.CreateAdd(offset, true_global_size(builder, axis));
    inside.push_back(builder.CreateICmpULT(id, end));
  }
  builder.CreateCondBr(builder.CreateAnd(inside), body, padding);
}

}  // namespace

Error bind_arguments(codegen::Kernel& kernel) {
  Module& module = *kernel.module;
  Function& entry = change_parameters(kernel);

  for (CallInst* query : calls_to(module, Builtin::local_memory))
    replace(*query, entry.getArg(local_memory_parameter));
  for (CallInst* query : calls_to(module, Builtin::local_memory_size)) {
    Builder builder{query};
    Value* end = load_launch_argument(builder, builder.getInt32Ty(),
                                      offsetof(LaunchArguments, scratch_offset));
    replace(*query, builder.CreateZExt(end, query->getType()));
  }
  for (CallInst* query : calls_to(module, Builtin::group_scratch)) {
    Builder builder{query};
    replace(*query, local_memory_part(builder, offsetof(LaunchArguments, scratch_offset)));
  }
  for (CallInst* trap : calls_to(module, Builtin::trap)) {
    Builder builder{trap};
    Value* flag = load_address(builder, offsetof(LaunchArguments, trap_address));
    replace(*trap, builder.CreateStore(builder.getInt32(1), flag));
  }

  if (kernel.table.kind != KernelKind::range) return Error::success();
  for (CallInst* query : calls_to(module, Builtin::global_size)) {
    Builder builder{query};
    const std::uint64_t axis = cast<ConstantInt>(query->getArgOperand(0))->getZExtValue();
    replace(*query, true_global_size(builder, axis));
  }
  guard_range(entry, kernel.table.dimensions);
  return Error::success();
}

}  // namespace falx::spirv

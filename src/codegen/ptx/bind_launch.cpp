#include "codegen/passes/attributes.hpp"
#include "codegen/passes/separate_pointers.hpp"
#include "codegen/passes/specialize.hpp"
#include "codegen/ptx/passes.hpp"
#include "codegen/rewriting.hpp"

namespace falx::ptx {
using namespace llvm;
using codegen::Builtin;
namespace {

/// LLVM would do this itself, but only after its inference of address spaces has crashed on them.
void move_constants_to_global_memory(Module& module) {
  for (GlobalVariable* old : to_vector(make_pointer_range(module.globals()))) {
    auto* moved = new GlobalVariable{module,
                                     old->getValueType(),
                                     true,
                                     GlobalValue::InternalLinkage,
                                     old->getInitializer(),
                                     "constant",
                                     nullptr,
                                     GlobalValue::NotThreadLocal,
                                     global_space};
    moved->setAlignment(old->getAlign());
    old->replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(moved, old->getType()));
    old->eraseFromParent();
  }
}

void add_parameter(codegen::Kernel& kernel, Job& job) {
  Function& old = kernel.entry();
  LLVMContext& context = old.getContext();
  const bool by_value = closure_by_value(kernel.table);
  job.arguments_offset = arguments_offset(kernel.table);
  const std::uint32_t bytes = job.arguments_offset + sizeof(LaunchArguments);

  Function& entry = codegen::move_body(old, PointerType::getUnqual(context));
  entry.setCallingConv(CallingConv::PTX_Kernel);
  AttrBuilder parameter{context};
  parameter.addByValAttr(ArrayType::get(Type::getInt8Ty(context), bytes))
      .addAlignmentAttr(by_value ? std::max(kernel.table.closure_alignment, 8U) : 8)
      .addAttribute(Attribute::ReadOnly)
      .addAttribute("nvvm.grid_constant");
  entry.addParamAttrs(0, parameter);

  Value* closure = entry.getArg(0);
  if (!by_value) {
    LaunchBuilder builder{kernel, job};
    closure = builder.CreateIntToPtr(
        builder.argument(builder.getInt64Ty(), offsetof(LaunchArguments, closure_address)),
        builder.getPtrTy());
  }
  old.getArg(0)->replaceAllUsesWith(closure);
  old.eraseFromParent();
  // To the shared passes, all that is in the parameter is a capture.
  kernel.table.closure_size = bytes;
}

class Binder {
public:
  Binder(codegen::Kernel& kernel, const Job& job)
      : kernel_{kernel}, job_{job}, builder_{kernel, job} {}

  void run() {
    const auto calls = codegen::all_of_class<CallInst>(kernel_.entry());
    if (kernel_.table.kind == KernelKind::range) guard_range();
    for (CallInst* call : calls) {
      const auto builtin = codegen::called_builtin(*call);
      if (!builtin) continue;
      builder_.SetInsertPoint(call);
      if (Value* value = replacement(*call, *builtin))
        codegen::replace(*call, value->getType()->isPointerTy()
                                    ? value
                                    : builder_.CreateZExtOrTrunc(value, call->getType()));
    }
  }

private:
  void guard_range() {
    Value* inside = builder_.getTrue();
    for (unsigned axis = 0; axis < kernel_.table.dimensions; ++axis) {
      Value* own = position(axis);
      inside = builder_.CreateAnd(inside, builder_.CreateICmpULT(own, builder_.global_size(axis)));
    }
    builder_.return_unless(inside);
  }

  Value* replacement(CallInst& call, Builtin builtin) {
    const auto axis = [&] { return cast<ConstantInt>(call.getArgOperand(0))->getZExtValue(); };
    Value* lanes = builder_.index(sub_group_size(kernel_.table));
    switch (builtin) {
      case Builtin::global_id: return global_id(axis());
      case Builtin::global_size: return builder_.global_size(axis());
      case Builtin::global_offset: return builder_.offset(axis());
      case Builtin::local_id: return local_id(axis());
      case Builtin::local_size: return builder_.group_size(axis());
      case Builtin::group_id: return group_id(axis());
      case Builtin::group_count: return builder_.group_count(axis());
      case Builtin::sub_group_local_id: bound_result(call, lanes, warp_size); return nullptr;
      case Builtin::sub_group_max_size: return lanes;
      case Builtin::sub_group_size: return lanes_in_sub_group(lanes);
      case Builtin::sub_group_id: return builder_.CreateUDiv(linear_id(), lanes);
      case Builtin::sub_group_count: return builder_.divide_up(group_items(), lanes);
      case Builtin::group_scratch: return shared_memory(0);
      case Builtin::local_memory: return shared_memory(scratch_bytes(kernel_.table, job_.variant));
      case Builtin::local_memory_size:
        return builder_.argument(builder_.getInt32Ty(), offsetof(LaunchArguments, local_bytes));
      default: return nullptr;
    }
  }

  Value* id_below(Builtin id, unsigned axis, Value* limit, std::uint64_t otherwise) {
    if (limit == builder_.index(1)) return builder_.index(0);
    FunctionCallee callee = kernel_.module->getOrInsertFunction(name_of(id), builder_.getInt64Ty(),
                                                                builder_.getInt32Ty());
    codegen::mark_pure(*cast<Function>(callee.getCallee()));
    CallInst* call = builder_.CreateCall(callee, builder_.getInt32(axis));
    bound_result(*call, limit, otherwise);
    return builder_.to_index(call);
  }

  Value* local_id(unsigned axis) {
    return id_below(Builtin::local_id, axis, builder_.group_size(axis), max_group_size);
  }

  Value* group_id(unsigned axis) {
    const std::uint64_t items = job_.variant.general_ids ? PTRDIFF_MAX : codegen::narrow_id_limit;
    return id_below(Builtin::group_id, axis, builder_.group_count(axis),
                    divideCeil(items, std::max(job_.variant.group[axis], 1U)));
  }

  Value* position(unsigned axis) {
    Value* group = group_id(axis);
    Value* size = builder_.group_size(axis);
    return builder_.join(group, size, local_id(axis));
  }

  Value* global_id(unsigned axis) {
    Value* own = position(axis);
    return builder_.CreateAdd(own, builder_.offset(axis));
  }

  Value* linear_id() {
    Value* id = builder_.index(0);
    for (const unsigned axis : {2, 1, 0}) {
      Value* size = builder_.group_size(axis);
      id = builder_.join(id, size, local_id(axis));
    }
    return id;
  }

  Value* group_items() {
    Value* items = builder_.index(1);
    for (const unsigned axis : {0, 1, 2})
      items = builder_.CreateNUWMul(items, builder_.group_size(axis));
    return items;
  }

  Value* lanes_in_sub_group(Value* lanes) {
    if (job_.knows_group() && job_.group_items() % sub_group_size(kernel_.table) == 0) return lanes;
    Value* before = builder_.CreateAnd(linear_id(), builder_.CreateNeg(lanes));
    return builder_.CreateBinaryIntrinsic(Intrinsic::umin,
                                          builder_.CreateSub(group_items(), before), lanes);
  }

  Value* shared_memory(std::size_t offset) {
    return builder_.CreateConstGEP1_64(
        builder_.getInt8Ty(), builder_.CreateAddrSpaceCast(job_.shared_memory, builder_.getPtrTy()),
        offset);
  }

  codegen::Kernel& kernel_;
  const Job& job_;
  LaunchBuilder builder_;
};

}  // namespace

void bind_launch(codegen::Kernel& kernel, Job& job) {
  Module& module = *kernel.module;
  module.setTargetTriple(job.target->getTargetTriple());
  module.setDataLayout(job.target->createDataLayout());
  move_constants_to_global_memory(module);
  job.by_group =
      (kernel.table.needs & (needs_group_barriers | needs_sub_groups | needs_local_memory)) != 0;
  job.shared_memory =
      new GlobalVariable{module,      ArrayType::get(Type::getInt8Ty(module.getContext()), 0),
                         false,       GlobalValue::ExternalLinkage,
                         nullptr,     "falx_shared",
                         nullptr,     GlobalValue::NotThreadLocal,
                         shared_space};
  job.shared_memory->setAlignment(Align{local_memory_alignment});

  add_parameter(kernel, job);
  codegen::let_barriers_touch_everything(kernel.entry());
  Binder{kernel, job}.run();
}

void find_candidates(codegen::Kernel& kernel, Job& job) {
  LaunchBuilder builder{kernel, job};
  constexpr auto always = codegen::Keenness::always;
  job.candidates = find_pointers(kernel, always, job.shared_memory);
  if (kernel.table.kind != KernelKind::single_task)
    for (unsigned axis = 0; axis < kernel.table.dimensions; ++axis)
      job.candidates.push_back(builder.global_size_capture(axis));
  for (const codegen::Capture& integer : find_constants(kernel, always))
    if (integer.offset < job.arguments_offset) job.candidates.push_back(integer);
  job.candidates.resize(codegen::max_constants);
}

}  // namespace falx::ptx

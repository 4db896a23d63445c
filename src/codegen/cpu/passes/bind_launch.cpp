#include "codegen/cpu/passes/bind_launch.hpp"

#include "codegen/cpu/markers.hpp"
#include "codegen/passes/attributes.hpp"

#include <falx/builtins.hpp>

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>

namespace falx::cpu {
using namespace llvm;
using codegen::Builtin;
namespace {

bool calls_any(Module& module, std::initializer_list<Builtin> builtins) {
  return any_of(builtins, [&](Builtin builtin) { return !calls_to(module, builtin).empty(); });
}

void add_parameters(codegen::Kernel& kernel) {
  Function& old = kernel.entry();
  LLVMContext& context = old.getContext();
  SmallVector<Type*> types(first_tile_parameter, PointerType::getUnqual(context));
  types.append(2, Type::getInt64Ty(context));
  Function* entry = Function::Create(FunctionType::get(old.getReturnType(), types, false),
                                     old.getLinkage(), "", *kernel.module);
  entry->splice(entry->end(), &old);
  old.getArg(0)->replaceAllUsesWith(entry->getArg(closure_parameter));
  entry->takeName(&old);
  entry->setSubprogram(old.getSubprogram());
  old.eraseFromParent();
  entry->setConvergent();
  for (const unsigned index : {closure_parameter, launch_parameter}) {
    entry->addParamAttr(index, Attribute::NoAlias);
    entry->addParamAttr(index, Attribute::ReadOnly);
    entry->addParamAttr(index, Attribute::NoUndef);
  }
  const auto describe = [&](unsigned index, std::uint64_t size, std::uint64_t alignment) {
    if (size != 0) entry->addDereferenceableParamAttr(index, size);
    entry->addParamAttr(index, Attribute::getWithAlignment(context, Align{alignment}));
  };
  describe(closure_parameter, kernel.table.closure_size, kernel.table.closure_alignment);
  describe(launch_parameter, sizeof(LaunchArguments), alignof(LaunchArguments));
  describe(local_parameter, 0, memory_margin);
  describe(private_parameter, 0, memory_margin);
}

/// A sub-group is one chunk: part of a row, a few whole rows, or else part of the flattened group.
Layout lay_out_sub_group(unsigned size, Job& job) {
  const unsigned width = job.group[0];
  if (job.flattened || width % size == 0) return {.lanes = size};
  if (width >= 8 && size % width == 0 && job.group[1] % (size / width) == 0)
    return {.lanes = width, .rows = size / width};
  job.flattened = true;
  return {.lanes = size};
}

class Binder {
public:
  Binder(codegen::Kernel& kernel, Job& job)
      : kernel_{kernel}, job_{job}, builder_{kernel.module->getContext()} {
    const std::uint32_t* required = kernel.table.required_group_size;
    const std::uint32_t* known = required[0] != 0 ? required : job.variant.local_size;
    for (unsigned axis = 0; axis < 3; ++axis)
      local_[axis] =
          axis < dimensions() && kernel.table.kind == KernelKind::nd_range ? known[axis] : 1;
    const std::uint32_t wanted = kernel.table.required_sub_group_size;
    sub_group_ = wanted != 0 ? wanted : default_sub_group_size;
  }

  void plan() {
    Module& module = *kernel_.module;
    const bool uses_sub_groups = calls_any(
        module, {Builtin::sub_group_local_id, Builtin::sub_group_size, Builtin::sub_group_id,
                 Builtin::sub_group_barrier, Builtin::shuffle_32, Builtin::shuffle_64});
    job_.by_group =
        uses_sub_groups ||
        calls_any(module, {Builtin::group_barrier, Builtin::local_memory, Builtin::group_scratch});
    job_.group = local_;
    job_.flattened = job_.by_group && local_[0] == 0;
    if (uses_sub_groups) job_.fix_layout(lay_out_sub_group(sub_group_, job_));
    if (job_.flattened) job_.group = {local_[0] * local_[1] * local_[2], 1, 1};
    if (kernel_.table.kind == KernelKind::single_task) job_.fix_layout(Layout{});
    job_.reserve(
        std::uint64_t{kernel_.table.scratch_bytes} * divideCeil(max_group_size, sub_group_),
        Align{local_memory_alignment});
  }

  void rewrite() {
    SmallVector<std::pair<Instruction*, Builtin>> calls;
    for (Instruction& instruction : instructions(kernel_.entry()))
      if (const auto builtin = codegen::called_builtin(instruction))
        calls.push_back({&instruction, *builtin});
    for (const auto [call, builtin] : calls) {
      builder_.SetInsertPoint(call);
      Value* replacement = replace(*call, builtin);
      if (!replacement) continue;
      if (!call->use_empty())
        call->replaceAllUsesWith(builder_.CreateTrunc(replacement, call->getType()));
      call->eraseFromParent();
    }
  }

private:
  unsigned dimensions() const { return kernel_.table.dimensions; }

  Value* replace(Instruction& call, Builtin builtin) {
    switch (builtin) {
      case Builtin::global_id: return global_id(axis_of(call));
      case Builtin::global_size: return global_size(axis_of(call));
      case Builtin::global_offset: return offset(axis_of(call));
      case Builtin::local_id: return local_id(axis_of(call));
      case Builtin::local_size: return local_size(axis_of(call));
      case Builtin::group_id: return group_id(axis_of(call));
      case Builtin::group_count:
        return builder_.CreateExactUDiv(global_size(axis_of(call)), local_size(axis_of(call)));
      case Builtin::sub_group_local_id: {
        CallInst* lane = create_marker(builder_, Marker::lane);
        lane->addRangeRetAttr({APInt{32, 0}, APInt{32, sub_group_}});
        return lane;
      }
      case Builtin::sub_group_max_size: return builder_.getInt64(sub_group_);
      case Builtin::sub_group_size: return sub_group_size();
      case Builtin::sub_group_count:
        return builder_.CreateUDiv(
            builder_.CreateAdd(group_items(), builder_.getInt64(sub_group_ - 1)),
            builder_.getInt64(sub_group_));
      case Builtin::local_memory: return kernel_.entry().getArg(local_parameter);
      case Builtin::local_memory_size:
        return load_launch(builder_, offsetof(LaunchArguments, local_bytes), 0);
      case Builtin::group_scratch: return kernel_.entry().getArg(private_parameter);
      case Builtin::trap: {
        Value* flag = load_launch(builder_, offsetof(LaunchArguments, trapped), 0);
        return builder_.CreateStore(builder_.getInt32(1),
                                    builder_.CreateIntToPtr(flag, builder_.getPtrTy()));
      }
      default: return nullptr;
    }
  }

  /// Tells LLVM how far an id goes, so that it can drop extensions and overflow checks.
  Value* id_below(Builtin id, unsigned axis, std::uint64_t limit) {
    if (limit == 1) return builder_.getInt64(0);
    CallInst* call = create_id(builder_, id, axis);
    if (limit != 0) call->addRangeRetAttr({APInt{64, 0}, APInt{64, limit}});
    return call;
  }

  Value* launch_size(std::size_t member, unsigned axis, std::uint64_t limit) {
    if (axis >= dimensions()) return builder_.getInt64(1);
    auto* load = cast<Instruction>(load_launch(builder_, member, axis));
    load->setMetadata(LLVMContext::MD_range,
                      MDBuilder{load->getContext()}.createRange(APInt{64, 1}, APInt{64, limit}));
    load->setMetadata(LLVMContext::MD_noundef, MDNode::get(load->getContext(), {}));
    return load;
  }

  /// 0 is no limit.
  std::uint64_t id_limit(unsigned axis) const {
    if (axis >= dimensions() || kernel_.table.kind == KernelKind::single_task) return 1;
    return job_.variant.general_ids ? 0 : codegen::narrow_id_limit;
  }

  Value* global_size(unsigned axis) {
    return launch_size(offsetof(LaunchArguments, global_size), axis,
                       job_.variant.general_ids ? 0 : codegen::narrow_id_limit);
  }

  Value* local_size(unsigned axis) {
    if (axis >= 3 || local_[axis] != 0) return builder_.getInt64(axis < 3 ? local_[axis] : 1);
    return launch_size(offsetof(LaunchArguments, local_size), axis, max_group_size + 1);
  }

  Value* offset(unsigned axis) {
    if (!job_.variant.general_ids || axis >= dimensions()) return builder_.getInt64(0);
    return load_launch(builder_, offsetof(LaunchArguments, offset), axis);
  }

  Value* position(unsigned axis) {
    if (!job_.by_group) return id_below(Builtin::global_id, axis, id_limit(axis));
    Value* start = builder_.CreateNUWMul(group_id(axis), local_size(axis));
    return builder_.CreateNUWAdd(start, local_id(axis));
  }

  Value* global_id(unsigned axis) {
    Value* own = position(axis);
    return builder_.CreateAdd(own, offset(axis));
  }

  Value* group_id(unsigned axis) {
    if (axis >= dimensions()) return builder_.getInt64(0);
    if (job_.by_group)
      return id_below(Builtin::group_id, axis,
                      divideCeil(id_limit(axis), std::max(1U, local_[axis])));
    Value* own = position(axis);
    return builder_.CreateUDiv(own, local_size(axis));
  }

  Value* local_id(unsigned axis) {
    if (axis >= dimensions()) return builder_.getInt64(0);
    if (job_.by_group && !job_.flattened) return id_below(Builtin::local_id, axis, local_[axis]);
    if (!job_.by_group) {
      Value* own = position(axis);
      return builder_.CreateURem(own, local_size(axis));
    }
    Value* rest =
        id_below(Builtin::local_id, 0, job_.group[0] != 0 ? job_.group[0] : max_group_size);
    for (unsigned faster = 0; faster < axis; ++faster)
      rest = builder_.CreateUDiv(rest, local_size(faster));
    return axis + 1 == dimensions() ? rest : builder_.CreateURem(rest, local_size(axis));
  }

  Value* group_items() {
    Value* items = local_size(0);
    for (const unsigned axis : {1, 2}) items = builder_.CreateNUWMul(items, local_size(axis));
    return items;
  }

  Value* sub_group_size() {
    Value* full = builder_.getInt64(sub_group_);
    Value* items = group_items();
    if (const auto* known = dyn_cast<ConstantInt>(items)) {
      if (known->getZExtValue() % sub_group_ == 0) return full;
      if (known->getZExtValue() < sub_group_) return items;
    }
    Value* before = builder_.CreateMul(
        builder_.CreateZExt(create_chunk_number(builder_), full->getType()), full);
    return builder_.CreateBinaryIntrinsic(Intrinsic::umin, builder_.CreateSub(items, before), full);
  }

  codegen::Kernel& kernel_;
  Job& job_;
  IRBuilder<> builder_;
  std::array<unsigned, 3> local_{};
  unsigned sub_group_;
};

}  // namespace

void bind_launch(codegen::Kernel& kernel, Job& job) {
  kernel.module->setTargetTriple(job.target.machine->getTargetTriple());
  kernel.module->setDataLayout(job.target.machine->createDataLayout());
  add_parameters(kernel);
  job.target.adopt(kernel.entry());
  codegen::let_barriers_touch_everything(kernel.entry());
  Binder binder{kernel, job};
  binder.plan();
  binder.rewrite();
}

}  // namespace falx::cpu

#include "codegen/spirv/memory_model.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <falx/builtins.hpp>

using namespace llvm;
using falx::codegen::Builtin;

namespace falx::spirv {
namespace {

constexpr std::pair<Builtin, StringLiteral> variables[] = {
    {Builtin::global_id, "GlobalInvocationId"},
    {Builtin::global_size, "GlobalSize"},
    {Builtin::global_offset, "GlobalOffset"},
    {Builtin::local_id, "LocalInvocationId"},
    {Builtin::local_size, "WorkgroupSize"},
    {Builtin::group_id, "WorkgroupId"},
    {Builtin::group_count, "NumWorkgroups"},
    {Builtin::sub_group_local_id, "SubgroupLocalInvocationId"},
    {Builtin::sub_group_size, "SubgroupSize"},
    {Builtin::sub_group_max_size, "SubgroupMaxSize"},
    {Builtin::sub_group_id, "SubgroupId"},
    {Builtin::sub_group_count, "NumSubgroups"},
};

Scope fence_scope(const Value* scope) {
  // SPIR-V takes only a constant, and the optimizer may have merged two barriers.
  const auto* known = dyn_cast<ConstantInt>(scope);
  switch (known ? static_cast<MemoryScope>(known->getZExtValue()) : MemoryScope::system) {
    case MemoryScope::work_item:
    case MemoryScope::sub_group: return subgroup_scope;
    case MemoryScope::work_group: return workgroup_scope;
    case MemoryScope::device: return device_scope;
    default: return cross_device_scope;
  }
}

void map_barriers(Module& module, Builtin builtin, Scope members) {
  for (CallInst* barrier : calls_to(module, builtin)) {
    Builder builder{barrier};
    // Wider scopes have lower numbers, and a barrier's fence covers at least its members.
    const Scope fence = std::min(members, fence_scope(barrier->getArgOperand(0)));
    replace(*barrier, call_spirv(builder, "ControlBarrier", builder.getVoidTy(),
                                 {builder.getInt32(members), builder.getInt32(fence),
                                  builder.getInt32(sequentially_consistent | all_memory)}));
  }
}

}  // namespace

Error map_builtins(codegen::Kernel& kernel) {
  Module& module = *kernel.module;
  for (const auto& [builtin, name] : variables) {
    for (CallInst* query : calls_to(module, builtin)) {
      Builder builder{query};
      const SmallVector<Value*> axis{query->args()};
      replace(*query, call_spirv(builder, "BuiltIn" + name, query->getType(), axis));
    }
  }
  map_barriers(module, Builtin::group_barrier, workgroup_scope);
  map_barriers(module, Builtin::sub_group_barrier, subgroup_scope);
  for (const Builtin builtin : {Builtin::shuffle_32, Builtin::shuffle_64}) {
    for (CallInst* shuffle : calls_to(module, builtin)) {
      Builder builder{shuffle};
      replace(*shuffle, call_spirv(builder, "GroupNonUniformShuffle", shuffle->getType(),
                                   {builder.getInt32(subgroup_scope), shuffle->getArgOperand(0),
                                    shuffle->getArgOperand(1)}));
    }
  }
  return Error::success();
}

}  // namespace falx::spirv

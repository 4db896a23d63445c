#include "codegen/builtins.hpp"

#include <llvm/IR/Module.h>

namespace falx::codegen {
namespace {

constexpr std::pair<Builtin, llvm::StringLiteral> names[] = {
    {Builtin::is_device, "__falx_is_device"},
    {Builtin::is_outlined, "__falx_is_outlined"},
    {Builtin::trap, "__falx_trap"},
    {Builtin::global_id, "__falx_global_id"},
    {Builtin::global_size, "__falx_global_size"},
    {Builtin::global_offset, "__falx_global_offset"},
    {Builtin::work_item_state, "__falx_work_item_state"},
    {Builtin::is_in_space, "__falx_is_in_space"},
    {Builtin::local_id, "__falx_local_id"},
    {Builtin::local_size, "__falx_local_size"},
    {Builtin::group_id, "__falx_group_id"},
    {Builtin::group_count, "__falx_group_count"},
    {Builtin::sub_group_local_id, "__falx_sub_group_local_id"},
    {Builtin::sub_group_size, "__falx_sub_group_size"},
    {Builtin::sub_group_max_size, "__falx_sub_group_max_size"},
    {Builtin::sub_group_id, "__falx_sub_group_id"},
    {Builtin::sub_group_count, "__falx_sub_group_count"},
    {Builtin::local_memory, "__falx_local_memory"},
    {Builtin::local_memory_size, "__falx_local_memory_size"},
    {Builtin::group_scratch, "__falx_group_scratch"},
    {Builtin::group_barrier, "__falx_group_barrier"},
    {Builtin::sub_group_barrier, "__falx_sub_group_barrier"},
    {Builtin::shuffle_32, "__falx_shuffle_32"},
    {Builtin::shuffle_64, "__falx_shuffle_64"},
    {Builtin::atomic_32, "__falx_atomic_32"},
    {Builtin::atomic_64, "__falx_atomic_64"},
    {Builtin::compare_exchange_32, "__falx_compare_exchange_32"},
    {Builtin::compare_exchange_64, "__falx_compare_exchange_64"},
    {Builtin::fence, "__falx_fence"},
    {Builtin::group_scope, "__falx_group_scope"},
    {Builtin::begin_work_items, "__falx_begin_work_items"},
    {Builtin::end_work_items, "__falx_end_work_items"},
    {Builtin::private_variable, "__falx_private_variable"},
    {Builtin::specialization_constant, "__falx_specialization_constant"},
    {Builtin::closure_constant, "__falx_closure_constant"},
    {Builtin::closure_variable, "__falx_closure_variable"},
    {Builtin::group_variable, "__falx_group_variable"},
};

}  // namespace

llvm::StringRef name_of(Builtin builtin) {
  return llvm::find_if(names, [&](const auto& row) { return row.first == builtin; })->second;
}

std::optional<Builtin> as_builtin(const llvm::Function& function) {
  const llvm::StringRef called = function.getName();
  for (const auto& [builtin, name] : names)
    if (called == name) return builtin;
  return std::nullopt;
}

std::optional<Builtin> called_builtin(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&value);
  if (!call || !call->getCalledFunction()) return std::nullopt;
  return as_builtin(*call->getCalledFunction());
}

llvm::SmallVector<llvm::CallInst*> calls_to(llvm::Module& module, Builtin builtin) {
  llvm::SmallVector<llvm::CallInst*> calls;
  if (llvm::Function* function = module.getFunction(name_of(builtin)))
    for (llvm::Use& use : function->uses())
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser()); call && call->isCallee(&use))
        calls.push_back(call);
  return calls;
}

llvm::SmallVector<llvm::CallInst*> calls_in(llvm::Function& entry, Builtin builtin) {
  auto calls = calls_to(*entry.getParent(), builtin);
  llvm::erase_if(calls, [&](const llvm::CallInst* call) { return call->getFunction() != &entry; });
  return calls;
}

}  // namespace falx::codegen

// The built-ins of <falx/builtins.hpp>, as the passes see them.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Instructions.h>

#include <optional>

namespace falx::codegen {

enum class Builtin {
  is_device,
  is_outlined,
  trap,
  global_id,
  global_size,
  global_offset,
  local_id,
  local_size,
  group_id,
  group_count,
  sub_group_local_id,
  sub_group_size,
  sub_group_max_size,
  sub_group_id,
  sub_group_count,
  local_memory,
  group_scratch,
  group_barrier,
  sub_group_barrier,
  shuffle_32,
  shuffle_64,
  atomic_32,
  atomic_64,
  compare_exchange_32,
  compare_exchange_64,
  fence,
  group_scope,
  begin_work_items,
  end_work_items,
  private_variable,
  specialization_constant,
  /// What the plugin makes of the last: `ptr (i32 offset)`, the constant's place in the closure.
  closure_constant,
  /// Likewise, but it gives the address that the closure holds there: that of a device variable.
  closure_variable,
  group_variable,
  work_item_state,
  is_in_space,
  local_memory_size,
};

inline constexpr Builtin closure_slots[] = {Builtin::closure_constant, Builtin::closure_variable};

llvm::StringRef name_of(Builtin builtin);

std::optional<Builtin> as_builtin(const llvm::Function& function);

/// The built-in that `value` calls, if it is such a call.
std::optional<Builtin> called_builtin(const llvm::Value& value);

llvm::SmallVector<llvm::CallInst*> calls_to(llvm::Module& module, Builtin builtin);

/// After inline-all, any other function is unused, or recursive and about to be refused.
llvm::SmallVector<llvm::CallInst*> calls_in(llvm::Function& entry, Builtin builtin);

}  // namespace falx::codegen

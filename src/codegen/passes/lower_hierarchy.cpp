#include "codegen/passes/lower_hierarchy.hpp"

#include "codegen/builtins.hpp"
#include "codegen/passes/attributes.hpp"
#include "codegen/passes/group_scope.hpp"
#include "codegen/passes/group_variables.hpp"
#include "codegen/pipeline.hpp"

#include <falx/builtins.hpp>

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

namespace falx::codegen {
using namespace llvm;
namespace {

/// What an instruction does to the group's memory. A set of these is their sum.
enum Access : unsigned {
  none = 0,
  all_read = 1,
  leader_writes = 2,
  work_items_run = 4,
};

/// Those that a barrier must part from an access that follows them.
unsigned conflicts_of(Access access) {
  switch (access) {
    case none: return none;
    case all_read: return leader_writes | work_items_run;
    case leader_writes: return all_read | work_items_run;
    case work_items_run: return all_read | leader_writes | work_items_run;
  }
  llvm_unreachable("an instruction has one access");
}

/// Whether `address` is in a work-item's own variable, a constant or the closure.
bool is_unshared(const Value* address) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(address, objects);
  return all_of(objects, IsaPred<AllocaInst, GlobalVariable, Argument>);
}

/// The group's scope has the leader's state.
bool is_work_item_state(const Value* address) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(address, objects);
  return any_of(objects, [](const Value* object) {
    return called_builtin(*object) == Builtin::work_item_state;
  });
}

bool writes_own_variable(const Instruction& instruction) {
  if (const auto* store = dyn_cast<StoreInst>(&instruction))
    return is_unshared(store->getPointerOperand());
  const auto* fill = dyn_cast<MemIntrinsic>(&instruction);
  return fill && is_unshared(fill->getDest());
}

bool is_barrier(const Instruction& instruction) {
  return called_builtin(instruction) == Builtin::group_barrier;
}

Access access_of(const Instruction& instruction, const GroupScope& scope) {
  const auto builtin = called_builtin(instruction);
  if (builtin == Builtin::begin_work_items) return work_items_run;
  if (!scope.contains(instruction) || builtin == Builtin::trap || is_barrier(instruction))
    return none;
  if (const auto* load = dyn_cast<LoadInst>(&instruction)) {
    if (is_unshared(load->getPointerOperand())) return none;
    return load->isSimple() && !is_work_item_state(load->getPointerOperand()) ? all_read
                                                                              : leader_writes;
  }
  if (writes_own_variable(instruction)) {
    const auto* copy = dyn_cast<MemTransferInst>(&instruction);
    return copy && !is_unshared(copy->getSource()) ? all_read : none;
  }
  if (isAssumeLikeIntrinsic(&instruction)) return none;
  return instruction.mayWriteToMemory() ? leader_writes : none;
}

void erase_lifetimes(Function& entry) {
  for (Instruction& instruction : make_early_inc_range(instructions(entry)))
    if (instruction.isLifetimeStartOrEnd()) instruction.eraseFromParent();
}

/// The group's scope sees what its leader would, so that its control flow is uniform.
void speak_as_leader(Kernel& kernel) {
  const GroupScope scope{kernel.entry()};
  for (CallInst* call : calls_to(*kernel.module, Builtin::local_id)) {
    if (!scope.contains(*call)) continue;
    call->replaceAllUsesWith(Constant::getNullValue(call->getType()));
    call->eraseFromParent();
  }
}

bool suits_leader_alone(const Loop& loop, const GroupScope& scope) {
  bool touches_memory = false;
  for (const BasicBlock* block : loop.blocks())
    for (const Instruction& instruction : *block) {
      if (!scope.contains(instruction) || is_barrier(instruction) ||
          writes_own_variable(instruction))
        return false;
      touches_memory |= access_of(instruction, scope) != none;
    }
  return touches_memory;
}

/// A loop that the leader can run alone would otherwise have barriers in each round. It becomes
/// one call for the time being, whose results go through local memory.
SmallVector<Function*> extract_leader_loops(Function& entry, GroupMemory& memory) {
  const GroupScope scope{entry};
  const LoopInfo loops{DominatorTree{entry}};
  SmallVector<const Loop*> pending{loops.begin(), loops.end()};
  SmallVector<const Loop*> chosen;
  while (!pending.empty()) {
    const Loop* loop = pending.pop_back_val();
    if (suits_leader_alone(*loop, scope))
      chosen.push_back(loop);
    else
      append_range(pending, loop->getSubLoops());
  }

  SmallVector<Function*> extracted;
  for (const Loop* loop : chosen) {
    SetVector<Value*> inputs;
    SetVector<Value*> outputs;
    Function* function = CodeExtractor{loop->getBlocks()}.extractCodeRegion(
        CodeExtractorAnalysisCache{entry}, inputs, outputs);
    if (!function) continue;
    erase_lifetimes(entry);
    auto* call = cast<CallInst>(function->user_back());
    for (unsigned index = inputs.size(); index < call->arg_size(); ++index)
      memory.adopt(*cast<AllocaInst>(call->getArgOperand(index)));
    extracted.push_back(function);
  }
  return extracted;
}

SmallVector<Instruction*> effects_of_leader(Function& entry) {
  const GroupScope scope{entry};
  SmallVector<Instruction*> effects;
  for (Instruction& instruction : instructions(entry))
    if (access_of(instruction, scope) == leader_writes) effects.push_back(&instruction);
  return effects;
}

/// The store that it adds follows `effect` directly.
void broadcast_result(Instruction& effect, GroupMemory& memory) {
  const DataLayout& layout = effect.getDataLayout();
  Type* type = effect.getType();
  Value* slot = memory.allocate(layout.getTypeAllocSize(type), layout.getABITypeAlign(type));
  IRBuilder<> builder{effect.getNextNode()};
  LoadInst* result = builder.CreateLoad(type, slot);
  effect.replaceAllUsesWith(result);
  builder.SetInsertPoint(result);
  builder.CreateStore(&effect, slot);
}

void add_barrier(Instruction& before) {
  IRBuilder<> builder{&before};
  builder.CreateCall(
      before.getModule()->getOrInsertFunction(name_of(Builtin::group_barrier), builder.getVoidTy(),
                                              builder.getInt32Ty()),
      builder.getInt32(static_cast<int>(MemoryScope::work_group)));
}

/// Follows the accesses since the last barrier. A loop's next round may start with no more of
/// them than its first did.
void add_barriers(Function& entry) {
  const GroupScope scope{entry};
  DenseMap<const BasicBlock*, unsigned> at_start;
  DenseSet<const BasicBlock*> done;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>{&entry}) {
    done.insert(block);
    unsigned pending = at_start[block];
    for (Instruction& instruction : *block) {
      const Access access = access_of(instruction, scope);
      const bool goes_back_with_more =
          instruction.isTerminator() && any_of(successors(block), [&](const BasicBlock* next) {
            return done.contains(next) && (pending & ~at_start[next]) != 0;
          });
      if (goes_back_with_more || (pending & conflicts_of(access)) != 0) {
        add_barrier(instruction);
        pending = none;
      }
      if (is_barrier(instruction) && scope.contains(instruction)) pending = none;
      pending |= access;
    }
    for (const BasicBlock* next : successors(block))
      if (!done.contains(next)) at_start[next] |= pending;
  }
}

void leave_to_leader(Function& entry, ArrayRef<Instruction*> effects) {
  IRBuilder<> builder{&entry.getEntryBlock().front()};
  const FunctionCallee local_id = entry.getParent()->getOrInsertFunction(
      name_of(Builtin::local_id), builder.getInt64Ty(), builder.getInt32Ty());
  SmallVector<Value*> ids;
  for (const int axis : {0, 1, 2})
    ids.push_back(builder.CreateCall(local_id, builder.getInt32(axis)));
  Value* is_leader = builder.CreateIsNull(builder.CreateOr(ids));

  for (Instruction* effect : effects) {
    Instruction* broadcast = effect->use_empty() ? nullptr : effect->getNextNode();
    Instruction* end = SplitBlockAndInsertIfThen(is_leader, effect->getIterator(), false);
    effect->moveBefore(end->getIterator());
    if (broadcast) broadcast->moveBefore(end->getIterator());
  }
}

bool has_logical_ranges(Module& module) {
  return any_of(calls_to(module, Builtin::begin_work_items), [](const CallInst* mark) {
    return cast<Constant>(mark->getArgOperand(1))->isOneValue();
  });
}

/// A global id counts physical work-items, so it depends on the size of the group.
bool uses_global_position(Module& module) {
  const auto is_size = [](const Value* value) {
    return called_builtin(*value) == Builtin::local_size;
  };
  for (const CallInst* group_id : calls_to(module, Builtin::group_id))
    for (const User* user : group_id->users())
      if (isa<MulOperator>(user) && any_of(user->operand_values(), is_size)) return true;
  return !calls_to(module, Builtin::global_size).empty();
}

void erase_marks(Kernel& kernel) {
  for (const Builtin mark : {Builtin::begin_work_items, Builtin::end_work_items})
    for (CallInst* call : calls_to(*kernel.module, mark)) call->eraseFromParent();
}

}  // namespace

Error lower_hierarchy(Kernel& kernel) {
  Module& module = *kernel.module;
  Function& entry = kernel.entry();
  const auto starts = calls_to(module, Builtin::group_scope);
  if (starts.empty()) {
    if (calls_to(module, Builtin::begin_work_items).empty() &&
        calls_to(module, Builtin::private_variable).empty())
      return Error::success();
    return createStringError(
        "only a kernel of parallel_for_work_group can use parallel_for_work_item or "
        "private_memory");
  }
  for (CallInst* start : starts) start->eraseFromParent();
  erase_lifetimes(entry);
  speak_as_leader(kernel);

  auto shared = find_shared_variables(kernel);
  if (!shared) return shared.takeError();
  GroupMemory memory{kernel};
  for (AllocaInst* variable : *shared) memory.adopt(*variable);

  const SmallVector<Function*> loops = extract_leader_loops(entry, memory);
  const SmallVector<Instruction*> effects = effects_of_leader(entry);
  for (Instruction* effect : effects)
    if (!effect->use_empty()) broadcast_result(*effect, memory);
  add_barriers(entry);
  leave_to_leader(entry, effects);
  for (Function* loop : loops) {
    InlineFunctionInfo info;
    if (InlineFunction(*cast<CallInst>(loop->user_back()), info).isSuccess())
      loop->eraseFromParent();
  }

  const bool shares_out_ranges = has_logical_ranges(module);
  erase_marks(kernel);
  if (auto error = memory.finish()) return error;
  if (auto error = set_device_attributes(kernel)) return error;
  if (auto error = run_llvm_passes(module, "function(sroa<modify-cfg>,instsimplify,simplifycfg)"))
    return error;
  if (shares_out_ranges && !uses_global_position(module))
    kernel.table.needs |= needs_logical_ranges;
  return Error::success();
}

}  // namespace falx::codegen

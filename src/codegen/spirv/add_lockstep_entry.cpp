#include "codegen/spirv/divergence.hpp"
#include "codegen/spirv/kernel_abi.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <falx/builtins.hpp>

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;
using falx::codegen::Builtin;
using falx::codegen::called_builtin;

namespace falx::spirv {
namespace {

constexpr Builtin collectives[] = {Builtin::group_barrier, Builtin::sub_group_barrier,
                                   Builtin::shuffle_32, Builtin::shuffle_64};
constexpr Builtin sub_group_queries[] = {Builtin::sub_group_local_id, Builtin::sub_group_size,
                                         Builtin::sub_group_max_size, Builtin::sub_group_id,
                                         Builtin::sub_group_count};

SmallVector<CallInst*> calls_among(Function& entry, ArrayRef<Builtin> builtins) {
  auto calls = all_of_class<CallInst>(entry);
  erase_if(calls, [&](CallInst* call) { return !is_contained(builtins, called_builtin(*call)); });
  return calls;
}

bool is_group_barrier(const CallInst* call) {
  return called_builtin(*call) == Builtin::group_barrier;
}

bool is_shuffle(const CallInst* collective) { return !collective->getType()->isVoidTy(); }

void group_barrier(Builder& builder, Value* fence_scope) {
  call(builder, name_of(Builtin::group_barrier), builder.getVoidTy(), fence_scope)->setConvergent();
}

void group_barrier(Builder& builder, MemoryScope fence = MemoryScope::work_group) {
  group_barrier(builder, builder.getInt32(static_cast<int>(fence)));
}

/// Sub-groups as runs of the linear local id. Each member computes afresh from the ids, so that
/// the driver has nothing to save across barriers.
class SubGroups {
public:
  SubGroups(Builder& builder, std::uint32_t size)
      : builder_{builder}, size_{builder.getInt32(size)} {}

  Value* answer(Builtin query) {
    switch (query) {
      case Builtin::sub_group_local_id: return builder_.CreateURem(linear_id(), size_);
      case Builtin::sub_group_id: return builder_.CreateUDiv(linear_id(), size_);
      case Builtin::sub_group_count:
        return builder_.CreateUDiv(builder_.CreateAdd(last_id(), size_), size_);
      case Builtin::sub_group_size: {
        Value* items = group_size();
        return min(builder_.CreateSub(items, first_id()), size_);
      }
      default: return size_;
    }
  }

  /// Publishes this work-item's operand of a shuffle.
  void offer(Value* value) {
    Value* word = builder_.CreateZExt(value, builder_.getInt64Ty());
    builder_.CreateStore(word, slot(linear_id()));
  }

  /// What `lane` offered. A lane that does not exist must not read past the exchange area.
  Value* take(Value* lane) {
    Value* first = first_id();
    Value* source = builder_.CreateAdd(first, builder_.CreateURem(lane, size_));
    return builder_.CreateLoad(builder_.getInt64Ty(), slot(min(source, last_id())));
  }

  Value* exchange_area() {
    return local_memory_part(builder_, offsetof(LaunchArguments, exchange_offset));
  }

private:
  Value* query(Builtin builtin, unsigned axis) {
    return builder_.CreateTrunc(query_axis(builder_, builtin, axis), builder_.getInt32Ty());
  }
  Value* min(Value* a, Value* b) { return builder_.CreateBinaryIntrinsic(Intrinsic::umin, a, b); }

  Value* linear_id() {
    Value* id = query(Builtin::local_id, 2);
    for (const unsigned axis : {1, 0}) {
      id = builder_.CreateMul(id, query(Builtin::local_size, axis));
      id = builder_.CreateAdd(id, query(Builtin::local_id, axis));
    }
    return id;
  }
  Value* group_size() {
    Value* size = query(Builtin::local_size, 0);
    for (const unsigned axis : {1, 2})
      size = builder_.CreateMul(size, query(Builtin::local_size, axis));
    return size;
  }
  Value* first_id() { return builder_.CreateMul(answer(Builtin::sub_group_id), size_); }
  Value* last_id() { return builder_.CreateSub(group_size(), builder_.getInt32(1)); }

  Value* slot(Value* id) {
    Value* slots = byte_offset(builder_, exchange_area(), exchange_slots_offset);
    return builder_.CreateInBoundsGEP(builder_.getInt64Ty(), slots, id);
  }

  Builder& builder_;
  Value* size_;
};

/// For a kernel in which the whole group reaches every collective.
void widen_collectives(Function& entry, std::uint32_t sub_group_size) {
  for (CallInst* collective : calls_among(entry, collectives)) {
    if (is_group_barrier(collective)) continue;
    Builder builder{collective};
    Value* result = nullptr;
    if (is_shuffle(collective)) {
      SubGroups sub_groups{builder, sub_group_size};
      sub_groups.offer(collective->getArgOperand(0));
      group_barrier(builder);
      result = sub_groups.take(collective->getArgOperand(1));
      result = builder.CreateTrunc(result, collective->getType());
      group_barrier(builder);
    } else {
      group_barrier(builder, collective->getArgOperand(0));
    }
    replace(*collective, result);
  }
}

/// Turns a kernel into the loop that add_lockstep_entry describes.
class StopLoop {
public:
  StopLoop(Function& entry, std::uint32_t sub_group_size)
      : entry_{entry}, builder_{entry.getContext()}, sub_groups_{builder_, sub_group_size} {}

  void build() {
    const auto stops = calls_among(entry_, collectives);
    has_shuffles_ = any_of(stops, is_shuffle);
    const auto returns = all_of_class<ReturnInst>(entry_);
    BasicBlock* start = split_off_variables();
    for (CallInst* stop : stops) stop->getParent()->splitBasicBlock(stop, "resume");
    demote_values();
    build_loop(start);
    for (CallInst* stop : stops) add_stop(*stop);
    for (ReturnInst* exit : returns) leave_block(*exit, finished);

    DominatorTree dominators{entry_};
    PromoteMemToReg(variables_, dominators);
  }

private:
  enum Waiting : std::uint32_t { for_sub_group, for_group, finished };
  static constexpr std::uint32_t held = 0;

  BasicBlock* split_off_variables() {
    BasicBlock* head = &entry_.getEntryBlock();
    BasicBlock* start = head->splitBasicBlock(head->begin(), "start");
    for (AllocaInst* variable : all_of_class<AllocaInst>(entry_))
      if (variable->getParent() == start)
        variable->moveBefore(head->getTerminator()->getIterator());
    return start;
  }

  /// The loop breaks dominance, so values wait in variables until it stands.
  void demote_values() {
    for (Instruction* value : all_of_class(entry_)) {
      const bool escapes = any_of(value->users(), [&](User* user) {
        return cast<Instruction>(user)->getParent() != value->getParent() || isa<PHINode>(user);
      });
      if (escapes && !isa<AllocaInst>(value)) variables_.push_back(DemoteRegToStack(*value));
    }
    for (PHINode* phi : all_of_class<PHINode>(entry_))
      if (AllocaInst* variable = DemotePHIToStack(phi)) variables_.push_back(variable);
  }

  AllocaInst* add_variable(Constant* initial, const char* name) {
    variables_.push_back(builder_.CreateAlloca(initial->getType(), nullptr, name));
    builder_.CreateStore(initial, variables_.back());
    return variables_.back();
  }
  Value* read(AllocaInst* variable) {
    return builder_.CreateLoad(variable->getAllocatedType(), variable);
  }
  BasicBlock* add_block(const char* name) {
    return BasicBlock::Create(entry_.getContext(), name, &entry_);
  }
  Value* vote(Waiting waiting) {
    return byte_offset(builder_, sub_groups_.exchange_area(), waiting * sizeof(std::uint32_t));
  }
  Value* is_waiting(Waiting waiting) {
    return builder_.CreateICmpEQ(read(waiting_), builder_.getInt32(waiting));
  }

  /// A vote is the number of the round, so that nobody has to clear it.
  void build_loop(BasicBlock* start) {
    BasicBlock* dispatch = add_block("dispatch");
    meet_ = add_block("meet");
    BasicBlock* cast_vote = add_block("vote");
    BasicBlock* count = add_block("count");
    BasicBlock* exit = add_block("exit");

    entry_.getEntryBlock().getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(&entry_.getEntryBlock());
    stop_ = add_variable(builder_.getInt32(1), "stop");
    waiting_ = add_variable(builder_.getInt32(for_sub_group), "waiting");
    lane_ = add_variable(builder_.getInt32(0), "lane");
    taken_ = add_variable(builder_.getInt64(0), "taken");
    AllocaInst* next = add_variable(builder_.getInt32(1), "next");
    AllocaInst* round = add_variable(builder_.getInt32(1), "round");
    for (const Waiting waiting : {for_sub_group, for_group})
      builder_.CreateStore(builder_.getInt32(0), vote(waiting));
    group_barrier(builder_);
    builder_.CreateBr(dispatch);

    builder_.SetInsertPoint(dispatch);
    resume_ = builder_.CreateSwitch(read(next), meet_);
    resume_->addCase(builder_.getInt32(1), start);

    builder_.SetInsertPoint(meet_);
    builder_.CreateCondBr(is_waiting(finished), count, cast_vote);
    builder_.SetInsertPoint(cast_vote);
    Value* votes = vote(for_sub_group);
    Value* own_vote = builder_.CreateInBoundsGEP(builder_.getInt32Ty(), votes, read(waiting_));
    builder_.CreateStore(read(round), own_vote);
    builder_.CreateBr(count);

    builder_.SetInsertPoint(count);
    group_barrier(builder_, MemoryScope::device);
    const auto anyone = [&](Waiting waiting) {
      Value* latest = builder_.CreateLoad(builder_.getInt32Ty(), vote(waiting));
      return builder_.CreateICmpEQ(latest, read(round));
    };
    Value* sub_groups_busy = anyone(for_sub_group);
    Value* running = builder_.CreateOr(sub_groups_busy, anyone(for_group));
    if (has_shuffles_) builder_.CreateStore(sub_groups_.take(read(lane_)), taken_);
    Value* released = builder_.CreateSelect(sub_groups_busy, builder_.getInt32(for_sub_group),
                                            builder_.getInt32(for_group));
    Value* may_go = builder_.CreateICmpEQ(read(waiting_), released);
    builder_.CreateStore(builder_.CreateSelect(may_go, read(stop_), builder_.getInt32(held)), next);
    builder_.CreateStore(builder_.CreateAdd(read(round), builder_.getInt32(1)), round);
    group_barrier(builder_);
    builder_.CreateCondBr(running, dispatch, exit);

    builder_.SetInsertPoint(exit);
    builder_.CreateRetVoid();
  }

  void leave_block(Instruction& terminator, Waiting waiting) {
    builder_.SetInsertPoint(&terminator);
    builder_.CreateStore(builder_.getInt32(waiting), waiting_);
    builder_.CreateBr(meet_);
    terminator.eraseFromParent();
  }

  /// The call starts its block, but for the loads of its operands. They move before the stop.
  void add_stop(CallInst& stop) {
    BasicBlock* before = stop.getParent();
    BasicBlock* after = before->splitBasicBlock(&stop, "resume");
    ConstantInt* number = builder_.getInt32(resume_->getNumCases() + 1);
    resume_->addCase(number, after);

    builder_.SetInsertPoint(before->getTerminator());
    builder_.CreateStore(number, stop_);
    if (is_shuffle(&stop)) {
      sub_groups_.offer(stop.getArgOperand(0));
      builder_.CreateStore(stop.getArgOperand(1), lane_);
    }
    leave_block(*before->getTerminator(), is_group_barrier(&stop) ? for_group : for_sub_group);

    builder_.SetInsertPoint(&stop);
    replace(stop, is_shuffle(&stop) ? builder_.CreateTrunc(read(taken_), stop.getType()) : nullptr);
  }

  Function& entry_;
  Builder builder_;
  SubGroups sub_groups_;
  SmallVector<AllocaInst*> variables_;
  bool has_shuffles_ = false;
  BasicBlock* meet_ = nullptr;
  SwitchInst* resume_ = nullptr;
  AllocaInst* stop_ = nullptr;
  AllocaInst* waiting_ = nullptr;
  AllocaInst* lane_ = nullptr;
  AllocaInst* taken_ = nullptr;
};

}  // namespace

Error add_lockstep_entry(codegen::Kernel& kernel) {
  Function& native = kernel.entry();
  const auto stops = calls_among(native, collectives);
  const bool conditional = !stops.empty() && any_is_conditional(native, stops);
  const bool uses_sub_groups =
      !all_of(stops, is_group_barrier) || !calls_among(native, sub_group_queries).empty();
  if (!conditional && !uses_sub_groups) return Error::success();

  ValueToValueMapTy copies;
  Function& entry = *CloneFunction(&native, copies);
  entry.setName(lockstep_entry);
  const std::uint32_t size = lockstep_sub_group_size(kernel.table);
  for (CallInst* query : calls_among(entry, sub_group_queries)) {
    Builder builder{query};
    if (const auto builtin = called_builtin(*query))
      replace(*query, SubGroups{builder, size}.answer(*builtin));
  }
  if (conditional)
    StopLoop{entry, size}.build();
  else
    widen_collectives(entry, size);
  return Error::success();
}

Error drop_sub_groups(codegen::Kernel& kernel) {
  if (kernel.module->getFunction(lockstep_entry)) kernel.entry().eraseFromParent();
  kernel.table.required_sub_group_size = 0;
  return Error::success();
}

}  // namespace falx::spirv

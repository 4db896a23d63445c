// The control flow of the vectorized function. Masks and phis are stack variables while it is
// written, set on each edge and read where a block starts; LLVM then puts them in registers.
#include "codegen/cpu/vectorizer/vectorize.hpp"

#include "codegen/builtins.hpp"
#include "codegen/cpu/markers.hpp"
#include "codegen/cpu/vectorizer/instructions.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <map>

namespace falx::cpu {
using namespace llvm;
namespace {

using Block = Schedule::Block;
using Masks = SmallVector<Value*, 4>;

class ControlFlowEmitter {
public:
  ControlFlowEmitter(Function& output, const Shapes& shapes, const Target& target)
      : output_{output},
        chunk_{output, shapes, target},
        builder_{chunk_.builder},
        schedule_{shapes.schedule()},
        rows_{shapes.layout().rows},
        mask_type_{chunk_.widen(builder_.getInt1Ty())} {}

  void emit() {
    builder_.SetInsertPoint(chunk_.new_block("variables"));
    for (BasicBlock* block : schedule_.blocks()) declare(*block);
    builder_.CreateBr(states_[schedule_.blocks().front()].body);
    for (BasicBlock* block : schedule_.blocks()) emit_block(*block);
    removeUnreachableBlocks(output_);
    DominatorTree dominators{output_};
    PromoteMemToReg(variables_, dominators);
  }

private:
  struct State {
    BasicBlock* test = nullptr;  ///< Skips the body if no work-item is there.
    BasicBlock* body = nullptr;
    Masks arrived;  ///< Variables.
    Masks masks;
    SmallVector<Block> children;
  };

  AllocaInst* variable(Type* type) { return variables_.emplace_back(chunk_.temporary(type)); }
  Value* read(Value* from) {
    return from ? builder_.CreateLoad(cast<AllocaInst>(from)->getAllocatedType(), from) : nullptr;
  }
  Masks read_all(const Masks& from) {
    return map_to_vector<4>(from, [&](Value* one) { return read(one); });
  }

  void declare(BasicBlock& block) {
    if (!block.isEntryBlock()) states_[schedule_.parent(&block)].children.push_back(&block);
    State& state = states_[&block];
    if (schedule_.may_be_empty(&block)) state.test = chunk_.new_block(block.getName() + ".test");
    state.body = chunk_.new_block(block.getName());
    for (unsigned row = 0; row < rows_; ++row) state.arrived.push_back(variable(mask_type_));
    for (PHINode& phi : block.phis()) {
      const Shape shape = chunk_.shapes.of(&phi);
      Type* type = phi.getType();
      Type* scalar = shape.is_uniform() || type->isPointerTy() ? type : builder_.getInt64Ty();
      for (unsigned row = 0; row < chunk_.rows_of(&phi); ++row)
        phis_[&phi].push_back(
            {.scalar = shape.has_base() ? variable(scalar) : nullptr,
             .guard = shape.kind == Shape::guarded ? variable(builder_.getInt1Ty()) : nullptr,
             .vector = shape.kind >= Shape::guarded ? variable(chunk_.widen(type)) : nullptr});
    }
  }

  void emit_block(BasicBlock& block) {
    State& state = states_[&block];
    if (state.test) {
      builder_.SetInsertPoint(state.test);
      builder_.CreateCondBr(chunk_.any(chunk_.any_row(read_all(state.arrived))), state.body,
                            turn_of(schedule_.next_after(&block)));
    }
    builder_.SetInsertPoint(state.body);
    const Block owner = schedule_.mask_owner(&block);
    if (schedule_.is_convergent(&block)) {
      state.masks.assign(rows_, Constant::getAllOnesValue(mask_type_));
    } else {
      state.masks = owner == &block ? read_all(state.arrived) : states_[owner].masks;
    }
    chunk_.masks = state.masks;
    for (PHINode& phi : block.phis())
      for (auto [row, from] : enumerate(phis_[&phi]))
        chunk_.define(&phi, row, {read(from.scalar), read(from.guard), read(from.vector)});
    emit_instructions(chunk_, block);
    for (const Block child : state.children) clear(*child);
    emit_terminator(block);
  }

  /// Nobody has arrived yet. Setting the phis too keeps them from living round a loop.
  void clear(const BasicBlock& block) {
    for (Value* arrived : states_[&block].arrived)
      builder_.CreateStore(Constant::getNullValue(mask_type_), arrived);
    for (const PHINode& phi : block.phis())
      for (const Forms& forms : phis_[&phi])
        for (Value* form : {forms.scalar, forms.guard, forms.vector})
          if (form)
            builder_.CreateStore(PoisonValue::get(cast<AllocaInst>(form)->getAllocatedType()),
                                 form);
  }

  BasicBlock* turn_of(Block block) {
    const State& state = states_[block];
    return state.test ? state.test : state.body;
  }

  void emit_terminator(BasicBlock& block) {
    Instruction* end = block.getTerminator();
    if (succ_empty(&block)) {
      const Block waiting = schedule_.next_after(&block);
      if (waiting) {
        builder_.CreateBr(turn_of(waiting));
      } else {
        builder_.CreateRetVoid();
      }
    } else if (schedule_.is_divergent(&block)) {
      emit_divergent(block);
    } else {
      // A uniform branch stays; each of its edges gets a block for its bookkeeping.
      Instruction* copy = end->clone();
      copy->setMetadata(LLVMContext::MD_loop, nullptr);
      if (end->getNumSuccessors() > 1 || isa<SwitchInst>(end))
        copy->setOperand(0, chunk_.scalar(end->getOperand(0), 0));
      builder_.Insert(copy);
      for (auto [index, target] : enumerate(successors(&block))) {
        builder_.SetInsertPoint(chunk_.new_block("edge"));
        copy->setSuccessor(index, builder_.GetInsertBlock());
        arrive(block, *target, chunk_.masks);
        const Block next = schedule_.next_after(&block, target);
        builder_.CreateBr(next == target ? states_[next].body : turn_of(next));
      }
    }
  }

  void emit_divergent(BasicBlock& block) {
    Instruction* end = block.getTerminator();
    SmallMapVector<BasicBlock*, Masks, 2> edges;
    for (BasicBlock* target : successors(&block))
      edges[target].assign(rows_, Constant::getNullValue(mask_type_));
    for (unsigned row = 0; row < rows_; ++row) {
      Value* condition = builder_.CreateFreeze(chunk_.vector(end->getOperand(0), row));
      Value* rest = chunk_.masks[row];
      const auto send = [&](BasicBlock* target, Value* taken) {
        Value*& edge = edges[target][row];
        edge = builder_.CreateOr(builder_.CreateAnd(chunk_.masks[row], taken), edge);
        rest = builder_.CreateAnd(rest, builder_.CreateNot(taken));
      };
      auto* choice = dyn_cast<SwitchInst>(end);
      if (choice) {
        for (const auto& option : choice->cases())
          send(option.getCaseSuccessor(),
               builder_.CreateICmpEQ(condition, chunk_.splat(option.getCaseValue())));
      } else {
        send(end->getSuccessor(0), condition);
      }
      send(choice ? choice->getDefaultDest() : end->getSuccessor(1), rest);
    }
    for (const auto& [target, masks] : edges) arrive(block, *target, masks);
    const SmallVector<Block> targets{successors(&block)};
    builder_.CreateBr(turn_of(schedule_.next_after(&block, targets)));
  }

  /// Moves work-items along an edge, with their values for the target's phis.
  void arrive(BasicBlock& from, BasicBlock& to, const Masks& masks) {
    const bool others_wait = schedule_.may_wait(&from, &to);
    for (auto [mask, arrived] : zip(masks, states_[&to].arrived))
      builder_.CreateStore(others_wait ? builder_.CreateOr(read(arrived), mask) : mask, arrived);
    for (PHINode& phi : to.phis()) {
      Value* value = phi.getIncomingValueForBlock(&from);
      for (auto [row, into] : enumerate(phis_[&phi])) {
        if (into.scalar)
          builder_.CreateStore(chunk_.shapes.of(&phi).is_uniform() ? chunk_.scalar(value, row)
                                                                   : chunk_.base(value, row),
                               into.scalar);
        if (into.guard) builder_.CreateStore(chunk_.guard(value, row), into.guard);
        if (!into.vector) continue;
        Value* lanes = chunk_.vector(value, row);
        builder_.CreateStore(
            others_wait ? chunk_.blend(masks[row], lanes, read(into.vector)) : lanes, into.vector);
      }
    }
  }

  Function& output_;
  Chunk chunk_;
  IRBuilderBase& builder_;
  const Schedule& schedule_;
  unsigned rows_;
  Type* mask_type_;
  std::map<Block, State> states_;
  DenseMap<const PHINode*, SmallVector<Forms, 1>> phis_;
  SmallVector<AllocaInst*> variables_;
};

/// A chunk of one work-item is the kernel as it stands.
void resolve_for_one_item(Function& function) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    const auto marker = called_marker(instruction);
    const auto builtin = codegen::called_builtin(instruction);
    if (marker == Marker::lane || marker == Marker::lane_count) {
      instruction.replaceAllUsesWith(
          ConstantInt::get(instruction.getType(), marker == Marker::lane_count));
    } else if (marker || builtin == codegen::Builtin::shuffle_32 ||
               builtin == codegen::Builtin::shuffle_64) {
      instruction.replaceAllUsesWith(instruction.getOperand(0));
    } else {
      continue;
    }
    instruction.eraseFromParent();
  }
}

bool has_vector_form(const Type* type) {
  return !type->isVectorTy() &&
         (!type->isAggregateType() || all_of(type->subtypes(), has_vector_form));
}

}  // namespace

bool can_vectorize(const Function& function) {
  return all_of(instructions(function), [](const Instruction& instruction) {
    const auto* variable = dyn_cast<AllocaInst>(&instruction);
    if (variable) return variable->isStaticAlloca();
    if (isa<LoadInst, StoreInst>(instruction) && getLoadStoreType(&instruction)->isAggregateType())
      return false;
    return has_vector_form(instruction.getType()) &&
           all_of(instruction.operands(),
                  [](const Value* operand) { return has_vector_form(operand->getType()); });
  });
}

void vectorize(codegen::Kernel& kernel, const Layout& layout, const Target& target) {
  Function& scalar = kernel.entry();
  if (layout.is_scalar()) return resolve_for_one_item(scalar);
  make_schedulable(scalar);
  Function* wide =
      Function::Create(scalar.getFunctionType(), scalar.getLinkage(), "", *kernel.module);
  wide->copyAttributesFrom(&scalar);
  {
    const Shapes shapes{scalar, layout};
    ControlFlowEmitter{*wide, shapes, target}.emit();
  }
  wide->takeName(&scalar);
  scalar.eraseFromParent();
}

}  // namespace falx::cpu

#include "codegen/cpu/passes/defer_atomics.hpp"

#include "codegen/cpu/analysis/identity.hpp"
#include "codegen/cpu/markers.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace falx::cpu {
using namespace llvm;
namespace {

constexpr StringLiteral deferred_scope = "falx.deferred";
constexpr std::uint64_t line_bytes = 64;
constexpr std::uint64_t table_lines = 4096;
/// After this many, updates are too scattered to meet, and the table takes no more lines.
constexpr std::uint64_t max_conflicts = 32;

bool may_wait(const Instruction& instruction) {
  const auto* update = dyn_cast<AtomicRMWInst>(&instruction);
  return update && update->use_empty() && update->getOrdering() == AtomicOrdering::Monotonic &&
         identity_of(*update) && update->getSyncScopeID() != SyncScope::SingleThread;
}

/// By C++'s aliasing rules, as Clang has noted them on the access.
bool is_of_another_type(const Instruction& access, const Type& updated) {
  const MDNode* tag = access.getMetadata(LLVMContext::MD_tbaa);
  if (!tag || !isa<LoadInst, StoreInst>(access) || getLoadStoreType(&access) == &updated)
    return false;
  const auto* name = dyn_cast<MDString>(cast<MDNode>(tag->getOperand(1))->getOperand(0));
  if (!name) return false;
  const StringRef type = name->getString();
  if (type == "float" || type == "double")
    return !updated.isFloatingPointTy() || updated.isFloatTy() != (type == "float");
  if (type == "int") return !updated.isIntegerTy(32);
  return type == "short" || (type.starts_with("long") && !updated.isIntegerTy(64));
}

bool could_notice(const Instruction& later, const AtomicRMWInst& update) {
  if (!later.mayReadOrWriteMemory() || codegen::called_builtin(later)) return false;
  if (getAtomicSyncScopeID(&later) == SyncScope::SingleThread) return false;
  if (may_wait(later)) {
    // Updates of one kind commute; those of different types are of different objects.
    const auto& other = cast<AtomicRMWInst>(later);
    return other.getType() == update.getType() && other.getOperation() != update.getOperation();
  }
  const Value* pointer = getLoadStorePointerOperand(&later);
  if (!pointer || later.isAtomic() || later.isVolatile()) return true;
  if (is_owned_memory(pointer) || isa<Argument, GlobalVariable>(getUnderlyingObject(pointer)))
    return false;
  return !is_of_another_type(later, *update.getType());
}

bool goes_unnoticed(const AtomicRMWInst& update) {
  const auto notices = [&](const Instruction& later) { return could_notice(later, update); };
  if (std::any_of(std::next(update.getIterator()), update.getParent()->end(), notices))
    return false;
  df_iterator_default_set<const BasicBlock*> seen;
  for (const BasicBlock* successor : successors(update.getParent()))
    for (const BasicBlock* block : depth_first_ext(successor, seen))
      if (any_of(*block, notices)) return false;
  return true;
}

/// The pending updates of one operation on one type, by cache line. An element that nobody has
/// updated holds the operation's identity.
class Table {
public:
  Table(const AtomicRMWInst& example, Job& job)
      : builder_{example.getContext()},
        operation_{example.getOperation()},
        type_{example.getType()},
        neutral_line_{ConstantVector::getSplat(
            ElementCount::getFixed(8 * line_bytes / type_->getScalarSizeInBits()),
            identity_of(example))},
        counts_{job.reserve(16, Align{line_bytes})},
        holders_{job.reserve(8 * table_lines, Align{line_bytes})},
        used_{job.reserve(8 * table_lines, Align{line_bytes})},
        amounts_{job.reserve(line_bytes * table_lines, Align{line_bytes})} {}

  void clear_in(Function& function) {
    move_to(function.back().back(), *function.getArg(0));
    builder_.CreateStore(builder_.getInt64(0), used_count());
    builder_.CreateStore(builder_.getInt64(0), conflict_count());
    builder_.CreateMemSet(holder_slot(builder_.getInt64(0)), builder_.getInt8(0), 8 * table_lines,
                          Align{line_bytes});
  }

  void absorb(AtomicRMWInst& update) {
    Value* address = update.getPointerOperand();
    Value* amount = update.getValOperand();
    const auto branch = [&](Value* condition) {
      std::pair<Instruction*, Instruction*> ends{};
      SplitBlockAndInsertIfThenElse(condition, builder_.GetInsertPoint(), &ends.first,
                                    &ends.second);
      return ends;
    };

    move_to(update, *update.getFunction()->getArg(private_parameter));
    Value* number = builder_.CreatePtrToInt(address, builder_.getInt64Ty());
    Value* line = builder_.CreateAnd(number, ~(line_bytes - 1));
    Value* place = builder_.CreateAnd(number, (line_bytes * table_lines) - 1);
    Value* index = builder_.CreateLShr(place, Log2_64(line_bytes));
    Value* own = slot(amounts_, builder_.getInt8Ty(), place);
    Value* holder = builder_.CreateLoad(builder_.getInt64Ty(), holder_slot(index));
    const auto [hit, miss] = branch(builder_.CreateICmpEQ(holder, line));
    builder_.SetInsertPoint(hit);
    builder_.CreateStore(
        buildAtomicRMWValue(operation_, builder_, builder_.CreateLoad(type_, own), amount), own);

    builder_.SetInsertPoint(miss);
    Value* pays = builder_.CreateICmpULT(read(conflict_count()), builder_.getInt64(max_conflicts));
    const auto [vacant, refused] = branch(builder_.CreateAnd(pays, builder_.CreateIsNull(holder)));
    builder_.SetInsertPoint(vacant);
    builder_.CreateStore(line, holder_slot(index));
    builder_.CreateStore(index, slot(used_, builder_.getInt64Ty(), count_up(used_count())));
    builder_.CreateStore(neutral_line_, slot(amounts_, neutral_line_->getType(), index));
    builder_.CreateStore(amount, own);

    builder_.SetInsertPoint(refused);
    builder_.CreateAtomicRMW(operation_, address, amount, {}, AtomicOrdering::Monotonic);
    count_up(conflict_count());

    update.replaceAllUsesWith(PoisonValue::get(type_));
    update.eraseFromParent();
  }

  void flush_in(Function& function) {
    move_to(function.back().back(), *function.getArg(0));
    Value* used = read(used_count());
    Value* index = read(slot(used_, builder_.getInt64Ty(), enter_loop(used)));
    Value* line = builder_.CreateIntToPtr(read(holder_slot(index)), builder_.getPtrTy());
    Value* amounts = slot(amounts_, neutral_line_->getType(), index);

    // The rest of the line may belong to other objects, so only what was updated is touched.
    auto* bits = VectorType::getInteger(cast<VectorType>(neutral_line_->getType()));
    Value* differs = builder_.CreateICmpNE(builder_.CreateLoad(bits, amounts),
                                           builder_.CreateBitCast(neutral_line_, bits));
    Type* set = builder_.getIntNTy(bits->getElementCount().getFixedValue());
    Value* updated = builder_.CreateBitCast(differs, set);
    Value* count = builder_.CreateUnaryIntrinsic(Intrinsic::ctpop, updated);
    AllocaInst* left = IRBuilder<>{&function.front().front()}.CreateAlloca(set);
    builder_.CreateStore(updated, left);
    enter_loop(builder_.CreateZExt(count, builder_.getInt64Ty()));
    Value* rest = builder_.CreateLoad(set, left);
    Value* element = builder_.CreateZExt(
        builder_.CreateBinaryIntrinsic(Intrinsic::cttz, rest, builder_.getTrue()),
        builder_.getInt64Ty());
    builder_.CreateStore(
        builder_.CreateAnd(rest, builder_.CreateSub(rest, ConstantInt::get(set, 1))), left);
    builder_.CreateAtomicRMW(
        operation_, builder_.CreateGEP(type_, line, element),
        builder_.CreateLoad(type_, builder_.CreateGEP(type_, amounts, element)), {},
        AtomicOrdering::Monotonic);
  }

private:
  void move_to(Instruction& place, Argument& private_memory) {
    builder_.SetInsertPoint(&place);
    memory_ = &private_memory;
  }

  /// Leaves the builder in the body of a loop that runs `rounds` times, and returns its counter.
  Value* enter_loop(Value* rounds) {
    Instruction* any = SplitBlockAndInsertIfThen(builder_.CreateIsNotNull(rounds),
                                                 builder_.GetInsertPoint(), false);
    const auto [body, round] = SplitBlockAndInsertSimpleForLoop(rounds, any->getIterator());
    builder_.SetInsertPoint(body);
    return round;
  }

  Value* slot(std::uint64_t array, Type* type, Value* index) {
    return builder_.CreateInBoundsGEP(
        type, builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), memory_, array), index);
  }
  Value* used_count() { return slot(counts_, builder_.getInt64Ty(), builder_.getInt64(0)); }
  Value* conflict_count() { return slot(counts_, builder_.getInt64Ty(), builder_.getInt64(1)); }
  Value* holder_slot(Value* index) { return slot(holders_, builder_.getInt64Ty(), index); }
  Value* read(Value* word) { return builder_.CreateLoad(builder_.getInt64Ty(), word); }
  /// Returns the count before.
  Value* count_up(Value* counter) {
    Value* before = read(counter);
    builder_.CreateStore(builder_.CreateAdd(before, builder_.getInt64(1)), counter);
    return before;
  }

  IRBuilder<> builder_;
  Value* memory_ = nullptr;
  AtomicRMWInst::BinOp operation_;
  Type* type_;
  Constant* neutral_line_;
  std::uint64_t counts_;
  std::uint64_t holders_;  ///< The address of the line that each entry stands for, or 0.
  std::uint64_t used_;     ///< The list of entries that have a holder.
  std::uint64_t amounts_;
};

/// An empty function that takes the thread's private memory.
Function* create_helper(Module& module, const Target& target, StringRef name) {
  IRBuilder<> builder{module.getContext()};
  auto* function =
      Function::Create(FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false),
                       GlobalValue::InternalLinkage, name, module);
  target.adopt(*function);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", function));
  builder.CreateRetVoid();
  return function;
}

}  // namespace

void choose_deferred_atomics(codegen::Kernel& kernel) {
  // A work-item that watches memory could be waiting for another's update.
  const auto watches = [](const Instruction& access) {
    return (access.isAtomic() || access.isVolatile()) && !access.use_empty() &&
           getAtomicSyncScopeID(&access) != SyncScope::SingleThread;
  };
  if (any_of(instructions(kernel.entry()), watches)) return;
  for (Instruction& instruction : instructions(kernel.entry()))
    if (may_wait(instruction) && goes_unnoticed(cast<AtomicRMWInst>(instruction)))
      setAtomicSyncScopeID(&instruction,
                           instruction.getContext().getOrInsertSyncScopeID(deferred_scope));
}

bool is_deferred(const Instruction& instruction) {
  const auto scope = getAtomicSyncScopeID(&instruction);
  return scope && instruction.getContext().getSyncScopeName(*scope) == deferred_scope;
}

void defer_atomics(codegen::Kernel& kernel, Job& job) {
  MapVector<std::pair<unsigned, Type*>, SmallVector<AtomicRMWInst*>> kinds;
  for (Instruction& instruction : instructions(kernel.entry())) {
    if (!is_deferred(instruction)) continue;
    auto* update = cast<AtomicRMWInst>(&instruction);
    kinds[{update->getOperation(), update->getType()}].push_back(update);
  }
  if (kinds.empty()) return;
  job.clear_tables = create_helper(*kernel.module, job.target, "falx_clear_tables");
  job.flush_tables = create_helper(*kernel.module, job.target, "falx_flush_tables");
  for (const auto& [kind, updates] : kinds) {
    Table table{*updates.front(), job};
    table.clear_in(*job.clear_tables);
    for (AtomicRMWInst* update : updates) table.absorb(*update);
    table.flush_in(*job.flush_tables);
  }
}

}  // namespace falx::cpu

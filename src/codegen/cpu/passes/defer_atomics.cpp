#include "codegen/cpu/passes/defer_atomics.hpp"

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
constexpr std::uint64_t table_entries = 4096;
/// After this many in one run, updates are too scattered to meet, and go past the table.
constexpr std::uint64_t max_conflicts = 32;

bool may_wait(const Instruction& instruction) {
  const auto* update = dyn_cast<AtomicRMWInst>(&instruction);
  return update && update->use_empty() && update->getOrdering() == AtomicOrdering::Monotonic &&
         update->getOperation() != AtomicRMWInst::Xchg &&
         update->getOperation() != AtomicRMWInst::Sub &&
         update->getSyncScopeID() != SyncScope::SingleThread;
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

/// The pending updates of one operation on one type. It is empty between runs, as fresh private
/// memory is not, so each run clears it first.
class Table {
public:
  Table(Function& function, Job& job, AtomicRMWInst::BinOp operation, Type* type)
      : builder_{function.getContext()},
        memory_{function.getArg(private_parameter)},
        operation_{operation},
        type_{type},
        addresses_{job.reserve(8 * table_entries, Align{64})},
        amounts_{job.reserve(8 * table_entries, Align{64})},
        conflicts_{job.reserve(8, Align{8})} {}

  void clear_at(Instruction& start) {
    builder_.SetInsertPoint(&start);
    builder_.CreateStore(builder_.getInt64(0), conflict_count());
    builder_.CreateMemSet(address_slot(builder_.getInt64(0)), builder_.getInt8(0),
                          8 * table_entries, Align{64});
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
    const auto update_now = [&](Instruction* at) {
      builder_.SetInsertPoint(at);
      builder_.CreateAtomicRMW(operation_, address, amount, {}, AtomicOrdering::Monotonic);
    };

    builder_.SetInsertPoint(&update);
    Value* conflicts = builder_.CreateLoad(builder_.getInt64Ty(), conflict_count());
    const auto [pays, given_up] =
        branch(builder_.CreateICmpULT(conflicts, builder_.getInt64(max_conflicts)));
    update_now(given_up);

    builder_.SetInsertPoint(pays);
    Value* number = builder_.CreatePtrToInt(address, builder_.getInt64Ty());
    Value* index = builder_.CreateAnd(
        builder_.CreateLShr(number, type_->getScalarSizeInBits() == 64 ? 3 : 2), table_entries - 1);
    Value* holder = builder_.CreateLoad(builder_.getPtrTy(), address_slot(index));
    const auto [hit, miss] = branch(builder_.CreateICmpEQ(holder, address));
    builder_.SetInsertPoint(hit);
    Value* pending = builder_.CreateLoad(type_, amount_slot(index));
    builder_.CreateStore(buildAtomicRMWValue(operation_, builder_, pending, amount),
                         amount_slot(index));

    builder_.SetInsertPoint(miss);
    const auto [vacant, taken] = branch(builder_.CreateIsNull(holder));
    builder_.SetInsertPoint(vacant);
    builder_.CreateStore(address, address_slot(index));
    builder_.CreateStore(amount, amount_slot(index));
    update_now(taken);
    builder_.CreateStore(builder_.CreateAdd(conflicts, builder_.getInt64(1)), conflict_count());

    update.replaceAllUsesWith(PoisonValue::get(type_));
    update.eraseFromParent();
  }

  /// Skips empty stretches a vector at a time.
  void flush_at(Instruction& end) {
    constexpr unsigned stretch = 32;
    auto [outer, number] = SplitBlockAndInsertSimpleForLoop(
        builder_.getInt64(table_entries / stretch), end.getIterator());
    builder_.SetInsertPoint(outer);
    Value* first = builder_.CreateMul(number, builder_.getInt64(stretch));
    Value* holders = builder_.CreateAlignedLoad(
        FixedVectorType::get(builder_.getInt64Ty(), stretch), address_slot(first), Align{64});
    Instruction* used = SplitBlockAndInsertIfThen(
        builder_.CreateIsNotNull(builder_.CreateOrReduce(holders)), outer, false);
    auto [inner, within] =
        SplitBlockAndInsertSimpleForLoop(builder_.getInt64(stretch), used->getIterator());
    keep_rolled(*inner->getParent()->getTerminator());
    builder_.SetInsertPoint(inner);
    write_out(builder_.CreateAdd(first, within), *inner);
  }

private:
  Value* slot(std::uint64_t array, Type* type, Value* index) {
    return builder_.CreateInBoundsGEP(
        type, builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), memory_, array), index);
  }
  Value* conflict_count() { return slot(conflicts_, builder_.getInt64Ty(), builder_.getInt64(0)); }
  Value* address_slot(Value* index) { return slot(addresses_, builder_.getPtrTy(), index); }
  Value* amount_slot(Value* index) { return slot(amounts_, type_, index); }

  void write_out(Value* index, Instruction& before) {
    builder_.SetInsertPoint(&before);
    Value* holder = builder_.CreateLoad(builder_.getPtrTy(), address_slot(index));
    builder_.SetInsertPoint(
        SplitBlockAndInsertIfThen(builder_.CreateIsNotNull(holder), before.getIterator(), false));
    builder_.CreateAtomicRMW(operation_, holder, builder_.CreateLoad(type_, amount_slot(index)), {},
                             AtomicOrdering::Monotonic);
    builder_.SetInsertPoint(&before);
  }

  IRBuilder<> builder_;
  Value* memory_;
  AtomicRMWInst::BinOp operation_;
  Type* type_;
  std::uint64_t addresses_;
  std::uint64_t amounts_;
  std::uint64_t conflicts_;
};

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
  Function& function = kernel.entry();
  MapVector<std::pair<unsigned, Type*>, SmallVector<AtomicRMWInst*>> kinds;
  Instruction* end = nullptr;
  for (Instruction& instruction : instructions(function)) {
    if (isa<ReturnInst>(instruction)) end = &instruction;
    if (!is_deferred(instruction)) continue;
    auto* update = cast<AtomicRMWInst>(&instruction);
    kinds[{update->getOperation(), update->getType()}].push_back(update);
  }
  for (const auto& [kind, updates] : kinds) {
    Table table{function, job, updates.front()->getOperation(), kind.second};
    table.clear_at(*function.getEntryBlock().getTerminator());
    for (AtomicRMWInst* update : updates) table.absorb(*update);
    table.flush_at(*end);
  }
}

}  // namespace falx::cpu

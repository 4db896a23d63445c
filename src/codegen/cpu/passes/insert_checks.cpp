#include "codegen/cpu/passes/insert_checks.hpp"

#include "codegen/builtins.hpp"
#include "codegen/cpu/check_abi.hpp"
#include "codegen/rewriting.hpp"
#include "codegen/source_lines.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

namespace falx::cpu {
using namespace llvm;
using codegen::Builtin;
namespace {

bool steps_in_bytes(const GEPOperator& step) { return step.getSourceElementType()->isIntegerTy(8); }

bool has_fixed_local_place(const Value& address) {
  return codegen::called_builtin(*address.stripInBoundsConstantOffsets()) == Builtin::local_memory;
}

/// A local accessor adds its offset to local memory, behind the group's variables.
bool starts_local_accessor(const GEPOperator& step) {
  return steps_in_bytes(step) && !step.hasAllConstantIndices() &&
         has_fixed_local_place(*step.getPointerOperand());
}

/// An accessor's get_multi_ptr goes back to the start of the buffer, all of which it may then
/// reach.
bool steps_back(const GEPOperator& step) {
  using namespace PatternMatch;
  return step.getNumIndices() == 1 && match(step.getOperand(1), m_Neg(m_Value()));
}

/// SROA cuts the copy of an object into reads at constant offsets in bytes.
AccessKind kind_of_read(const Value& address) {
  const auto* step = dyn_cast<GEPOperator>(&address);
  const bool is_part = step && steps_in_bytes(*step) && step->hasAllConstantIndices() &&
                       codegen::called_builtin(*step->getPointerOperand()) != Builtin::local_memory;
  return is_part ? AccessKind::read_of_part : AccessKind::read;
}

std::optional<CheckedEvent> event_of(Builtin builtin) {
  switch (builtin) {
    case Builtin::group_barrier: return CheckedEvent::group_barrier;
    case Builtin::sub_group_barrier:
    case Builtin::shuffle_32:
    case Builtin::shuffle_64: return CheckedEvent::sub_group_barrier;
    case Builtin::trap: return CheckedEvent::trap;
    default: return std::nullopt;
  }
}

class CheckInserter {
public:
  CheckInserter(Module& module, std::string& places)
      : module_{module}, places_{places}, builder_{module.getContext()} {}

  void visit(Instruction& instruction) {
    if (auto* block = dyn_cast<MemIntrinsic>(&instruction)) {
      if (auto* copy = dyn_cast<MemTransferInst>(block)) {
        // The padding of a group's own object can end up as a variable by itself.
        Value* source = copy->getRawSource();
        check(instruction, source, copy->getLength(),
              has_fixed_local_place(*source) ? AccessKind::read_of_part : kind_of_read(*source));
      }
      check(instruction, block->getRawDest(), block->getLength(), AccessKind::write);
    } else if (const auto builtin = codegen::called_builtin(instruction)) {
      if (const auto event = event_of(*builtin)) note(instruction, *event);
    } else if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
      visit_access(instruction);
    }
  }

private:
  void visit_access(Instruction& access) {
    Value* address = access.getOperand(isa<StoreInst>(access) ? 1 : 0);
    const bool reads = isa<LoadInst>(access);
    const AccessKind plain = reads ? kind_of_read(*address) : AccessKind::write;
    const AccessKind atomic = reads ? AccessKind::atomic_read : AccessKind::atomic_write;
    const AccessKind kind = access.isAtomic() ? atomic : plain;
    check(access, address,
          builder_.getInt64(module_.getDataLayout().getTypeStoreSize(access.getAccessType())),
          kind);
    if (access.isAtomic() && !access.use_empty()) note(access, CheckedEvent::acquire);
  }

  void check(Instruction& access, Value* address, Value* bytes, AccessKind kind) {
    Value* base = base_of(address);
    if (isa<AllocaInst, Argument, GlobalValue>(base) ||
        codegen::called_builtin(*base) == Builtin::group_scratch)
      return;
    builder_.SetInsertPoint(&access);
    call("__falx_check_access", access,
         {base, address, builder_.CreateZExt(bytes, builder_.getInt64Ty()),
          builder_.getInt32(std::to_underlying(kind))});
  }

  void note(Instruction& instruction, CheckedEvent event) {
    builder_.SetInsertPoint(&instruction);
    call("__falx_check_event", instruction, {builder_.getInt32(std::to_underlying(event))});
  }

  void call(StringRef name, const Instruction& about, SmallVector<Value*> arguments) {
    arguments.push_back(builder_.getInt32(place_count_++));
    places_ += codegen::source_line(about) + '\n';
    const auto types = map_to_vector(arguments, std::mem_fn(&Value::getType));
    builder_.CreateCall(
        module_.getOrInsertFunction(name, FunctionType::get(builder_.getVoidTy(), types, false)),
        arguments);
  }

  /// Where control flow chooses between pointers, it comes to choose between their bases too.
  Value* base_of(Value* pointer) {
    if (Value* known = bases_.lookup(pointer)) return known;
    if (auto* step = dyn_cast<GEPOperator>(pointer);
        step && !starts_local_accessor(*step) && !steps_back(*step))
      return base_of(step->getPointerOperand());
    if (!isa<PHINode, SelectInst>(pointer)) return pointer;
    auto* choice = cast<Instruction>(pointer);
    Instruction* base = choice->clone();
    base->insertBefore(choice->getIterator());
    bases_[pointer] = base;
    for (Use& operand : base->operands())
      if (operand->getType()->isPointerTy()) operand.set(base_of(operand));
    return base;
  }

  Module& module_;
  std::string& places_;
  IRBuilder<> builder_;
  unsigned place_count_ = 0;
  DenseMap<Value*, Value*> bases_;
};

}  // namespace

void insert_checks(codegen::Kernel& kernel, Job& job) {
  Module& module = *kernel.module;
  module.setTargetTriple(job.target.machine->getTargetTriple());
  module.setDataLayout(job.target.machine->createDataLayout());
  job.target.adopt(kernel.entry());
  CheckInserter inserter{module, job.explanation};
  for (Instruction* instruction : codegen::all_of_class(kernel.entry()))
    inserter.visit(*instruction);
  StripDebugInfo(module);
}

}  // namespace falx::cpu

#include "codegen/ptx/passes.hpp"
#include "codegen/rewriting.hpp"

#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/FormatVariadic.h>

namespace falx::ptx {
using namespace llvm;
namespace {

/// PTX's operations, and the letter of their type.
constexpr std::pair<AtomicRMWInst::BinOp, StringLiteral> operations[] = {
    {AtomicRMWInst::Xchg, "exch.b"}, {AtomicRMWInst::Add, "add.u"},  {AtomicRMWInst::And, "and.b"},
    {AtomicRMWInst::Or, "or.b"},     {AtomicRMWInst::Xor, "xor.b"},  {AtomicRMWInst::Max, "max.s"},
    {AtomicRMWInst::Min, "min.s"},   {AtomicRMWInst::UMax, "max.u"}, {AtomicRMWInst::UMin, "min.u"},
    {AtomicRMWInst::FAdd, "add.f"},
};

/// LLVM's own instruction has the scope of the device. What PTX lacks becomes a loop, which keeps
/// its scope.
void write_for_system(AtomicRMWInst& update) {
  IRBuilder<> builder{&update};
  if (update.getOperation() == AtomicRMWInst::Sub) {
    update.setOperand(1, builder.CreateNeg(update.getValOperand()));
    update.setOperation(AtomicRMWInst::Add);
  }
  const auto* row =
      find_if(operations, [&](auto& each) { return each.first == update.getOperation(); });
  Type* type = update.getType();
  const unsigned bits = update.getDataLayout().getTypeSizeInBits(type);
  if (row == std::end(operations) || (bits != 32 && bits != 64)) return;

  Value* address = update.getPointerOperand();
  auto* instruction =
      InlineAsm::get(FunctionType::get(type, {address->getType(), type}, false),
                     formatv("atom.relaxed.sys.{0}{1} $0, [$1], $2;", row->second, bits).str(),
                     bits == 32 ? "=r,l,r,~{memory}" : "=l,l,l,~{memory}", /*hasSideEffects=*/true);
  codegen::replace(update, builder.CreateCall(instruction, {address, update.getValOperand()}));
}

void order_with_fences(AtomicRMWInst& update) {
  const AtomicOrdering order = update.getOrdering();
  const SyncScope::ID scope = update.getSyncScopeID();
  update.setOrdering(AtomicOrdering::Monotonic);
  if (isReleaseOrStronger(order)) IRBuilder<>{&update}.CreateFence(order, scope);
  if (isAcquireOrStronger(order))
    IRBuilder<>{update.getNextNode()}.CreateFence(AtomicOrdering::Acquire, scope);
}

}  // namespace

void map_atomics(codegen::Kernel& kernel) {
  LLVMContext& context = kernel.module->getContext();
  for (Instruction* atomic : codegen::all_of_class(kernel.entry())) {
    const auto scope = getAtomicSyncScopeID(atomic);
    if (!scope) continue;
    if (*scope != SyncScope::System && context.getSyncScopeName(*scope) != "device")
      setAtomicSyncScopeID(atomic, context.getOrInsertSyncScopeID("block"));
    if (auto* update = dyn_cast<AtomicRMWInst>(atomic)) {
      order_with_fences(*update);
      if (*scope == SyncScope::System) write_for_system(*update);
    }
  }
}

}  // namespace falx::ptx

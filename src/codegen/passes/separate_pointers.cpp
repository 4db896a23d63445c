#include "codegen/passes/separate_pointers.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>

namespace falx::codegen {
using namespace llvm;
namespace {

struct TracedAccess {
  Instruction* instruction;
  SmallVector<const Value*, 2> origins;  ///< Its address comes from one of these.

  const Value* address() const { return getLoadStorePointerOperand(instruction); }
  bool writes() const { return isa<StoreInst>(instruction); }
};

/// The plain accesses that go nowhere but to local memory and through captured pointers.
std::vector<TracedAccess> traceable_accesses(const Kernel& kernel, const Value* local_memory) {
  const auto is_traceable = [&](const Value* origin) {
    return origin == local_memory || loaded_capture(*origin, kernel);
  };
  std::vector<TracedAccess> accesses;
  for (Instruction& instruction : instructions(kernel.entry())) {
    if (!isa<LoadInst, StoreInst>(instruction) || instruction.isAtomic() ||
        instruction.isVolatile())
      continue;
    TracedAccess access{&instruction, {}};
    getUnderlyingObjects(access.address(), access.origins, nullptr, /*MaxLookup=*/0);
    if (!access.origins.empty() && all_of(access.origins, is_traceable)) accesses.push_back(access);
  }
  return accesses;
}

/// Whether an address is loaded or stored again, which LLVM left only if a store could be between.
bool repeats_an_access(const std::vector<TracedAccess>& accesses, const LoopInfo& loops) {
  SmallPtrSet<const Loop*, 8> writing_loops;
  for (const TracedAccess& access : make_filter_range(accesses, std::mem_fn(&TracedAccess::writes)))
    for (const Loop* loop = loops.getLoopFor(access.instruction->getParent()); loop;
         loop = loop->getParentLoop())
      writing_loops.insert(loop);

  DenseSet<std::tuple<const BasicBlock*, const Value*, unsigned>> seen;
  return any_of(accesses, [&](const TracedAccess& access) {
    const BasicBlock* block = access.instruction->getParent();
    const Loop* loop = loops.getLoopFor(block);
    return (writing_loops.contains(loop) && loop->isLoopInvariant(access.address())) ||
           !seen.insert({block, access.address(), access.writes()}).second;
  });
}

void add_scopes(Instruction& access, unsigned kind, ArrayRef<Metadata*> scopes) {
  access.setMetadata(kind, MDNode::concatenate(access.getMetadata(kind),
                                               MDNode::get(access.getContext(), scopes)));
}

}  // namespace

void separate_pointers(Kernel& kernel, const KnownCaptures& captures, const Value* local_memory) {
  if (none_of(captures, [](const auto& known) { return known.capture.is_pointer; })) return;
  MDBuilder builder{kernel.module->getContext()};
  MDNode* domain = builder.createAnonymousAliasScopeDomain("allocations");
  // Local memory has the first, since allocations are numbered from 1.
  SmallVector<Metadata*> scopes{builder.createAnonymousAliasScope(domain)};
  for (const KnownCapture& known : captures)
    while (scopes.size() <= known.allocation())
      scopes.push_back(builder.createAnonymousAliasScope(domain));

  const auto scope_of = [&](const Value* origin) -> Metadata* {
    if (origin == local_memory) return scopes.front();
    const KnownCapture* known = known_capture(*origin, kernel, captures);
    return known && known->allocation() != 0 ? scopes[known->allocation()] : nullptr;
  };
  for (const TracedAccess& access : traceable_accesses(kernel, local_memory)) {
    const auto own = to_vector(map_range(access.origins, scope_of));
    if (is_contained(own, nullptr)) continue;
    SmallVector<Metadata*> others = scopes;
    erase_if(others, [&](Metadata* scope) { return is_contained(own, scope); });
    add_scopes(*access.instruction, LLVMContext::MD_alias_scope, own);
    add_scopes(*access.instruction, LLVMContext::MD_noalias, others);
  }
}

std::vector<Capture> find_pointers(const Kernel& kernel, Keenness keenness,
                                   const Value* local_memory) {
  const std::vector<TracedAccess> accesses = traceable_accesses(kernel, local_memory);
  if (keenness == Keenness::if_needed &&
      !repeats_an_access(accesses, LoopInfo{DominatorTree{kernel.entry()}}))
    return {};
  std::vector<Capture> pointers;
  for (const TracedAccess& access : accesses)
    for (const Value* origin : access.origins)
      if (const auto capture = loaded_capture(*origin, kernel);
          capture && !is_contained(pointers, *capture) && pointers.size() < max_constants / 2)
        pointers.push_back(*capture);
  return pointers;
}

}  // namespace falx::codegen

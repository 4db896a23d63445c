#include "codegen/passes/classify_pointers.hpp"

#include "codegen/builtins.hpp"
#include "codegen/passes/attributes.hpp"
#include "codegen/pipeline.hpp"
#include "codegen/rewriting.hpp"

#include <falx/builtins.hpp>

#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>

namespace falx::codegen {
using namespace llvm;
namespace {

constexpr unsigned no_limit = 0;

std::optional<MemorySpace> space_of_object(const Value* object) {
  // The one argument is the closure: captures are private, and point to global memory.
  if (isa<AllocaInst, Argument>(object)) return MemorySpace::private_memory;
  if (called_builtin(*object) == Builtin::local_memory) return MemorySpace::local_memory;
  const auto* load = dyn_cast<LoadInst>(object);
  if (isa<GlobalVariable>(object) ||
      (load && isa<Argument>(getUnderlyingObject(load->getPointerOperand(), no_limit))))
    return MemorySpace::global_memory;
  return std::nullopt;
}

std::optional<MemorySpace> evident_space(const Value* pointer) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(pointer, objects, nullptr, no_limit);
  if (objects.empty() || !all_equal(map_range(objects, space_of_object))) return std::nullopt;
  return space_of_object(objects.front());
}

/// Finds the space of a pointer at run time. The end of an object counts as part of it.
class Bounds {
public:
  Bounds(Kernel& kernel, CallInst& query)
      : kernel_{kernel}, builder_{&query}, pointer_{query.getArgOperand(0)} {}

  Value* contain(MemorySpace space) {
    if (space == MemorySpace::local_memory) return in_local_memory();
    if (space == MemorySpace::private_memory) return in_private_memory();
    Value* local = in_local_memory();
    return builder_.CreateNot(builder_.CreateOr(in_private_memory(), local));
  }

private:
  Value* within(Value* base, Value* bytes) {
    return builder_.CreateICmpULE(builder_.CreatePtrDiff(builder_.getInt8Ty(), pointer_, base),
                                  bytes);
  }

  Value* ask(Builtin builtin, Type* type) {
    FunctionCallee callee = kernel_.module->getOrInsertFunction(name_of(builtin), type);
    mark_pure(*cast<Function>(callee.getCallee()));
    return builder_.CreateCall(callee);
  }

  Value* in_local_memory() {
    if (calls_to(*kernel_.module, Builtin::local_memory).empty()) return builder_.getFalse();
    Value* base = ask(Builtin::local_memory, builder_.getPtrTy());
    return within(base, ask(Builtin::local_memory_size, builder_.getInt64Ty()));
  }

  Value* in_private_memory() {
    Function& entry = kernel_.entry();
    SmallVector<std::pair<Value*, std::uint64_t>> objects{
        {entry.getArg(0), kernel_.table.closure_size}};
    for (Instruction& instruction : entry.getEntryBlock())
      if (auto* variable = dyn_cast<AllocaInst>(&instruction))
        if (const auto bytes = variable->getAllocationSize(entry.getDataLayout()))
          objects.emplace_back(variable, *bytes);

    Value* found = builder_.getFalse();
    for (const auto [object, bytes] : objects)
      if (PointerMayBeCaptured(object, true))
        found = builder_.CreateOr(within(object, builder_.getInt64(bytes)), found);
    return found;
  }

  Kernel& kernel_;
  IRBuilder<> builder_;
  Value* pointer_;
};

MemorySpace asked_space(const CallInst& query) {
  return static_cast<MemorySpace>(cast<ConstantInt>(query.getArgOperand(1))->getZExtValue());
}

bool answer_evident_queries(Kernel& kernel) {
  bool answered = false;
  for (CallInst* query : calls_in(kernel.entry(), Builtin::is_in_space)) {
    const auto space = evident_space(query->getArgOperand(0));
    if (!space) continue;
    replace(*query, ConstantInt::getBool(query->getContext(), *space == asked_space(*query)));
    answered = true;
  }
  return answered;
}

void move_variables_first(BasicBlock& head) {
  for (Instruction& instruction : make_early_inc_range(drop_begin(head)))
    if (auto* variable = dyn_cast<AllocaInst>(&instruction); variable && variable->isStaticAlloca())
      variable->moveBefore(head.begin());
}

}  // namespace

Error classify_pointers(Kernel& kernel) {
  // An answer frees variables for registers, which can show the origin of further pointers.
  while (answer_evident_queries(kernel))
    if (auto error =
            run_llvm_passes(*kernel.module, "function(instsimplify,simplifycfg,sroa<modify-cfg>)"))
      return error;

  const auto queries = calls_in(kernel.entry(), Builtin::is_in_space);
  if (!queries.empty()) move_variables_first(kernel.entry().getEntryBlock());
  for (CallInst* query : queries)
    replace(*query, Bounds{kernel, *query}.contain(asked_space(*query)));
  return Error::success();
}

}  // namespace falx::codegen

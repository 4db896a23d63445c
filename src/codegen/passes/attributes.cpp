#include "codegen/passes/attributes.hpp"

#include "codegen/builtins.hpp"

#include <falx/builtins.hpp>

#include <llvm/IR/InstIterator.h>

namespace falx::codegen {
namespace {

using llvm::Attribute;

constexpr llvm::StringLiteral external_attribute = "falx-external";

void describe_builtin(llvm::Function& function, Builtin builtin) {
  function.setAttributes({});
  function.setDoesNotThrow();
  switch (builtin) {
    case Builtin::trap: function.setOnlyAccessesInaccessibleMemory(); break;
    case Builtin::group_variable:
    case Builtin::shuffle_32:
    case Builtin::shuffle_64: function.setOnlyAccessesInaccessibleMemory(); [[fallthrough]];
    case Builtin::group_scope:
    case Builtin::begin_work_items:
    case Builtin::end_work_items:
    case Builtin::private_variable:
    case Builtin::group_barrier:
    case Builtin::sub_group_barrier:
      function.setConvergent();
      function.setWillReturn();
      break;
    case Builtin::atomic_32:
    case Builtin::atomic_64:
    case Builtin::compare_exchange_32:
    case Builtin::compare_exchange_64:
    case Builtin::fence: break;
    case Builtin::local_memory:
    case Builtin::group_scratch:
      function.addRetAttr(
          Attribute::getWithAlignment(function.getContext(), llvm::Align{local_memory_alignment}));
      [[fallthrough]];
    default: mark_pure(function);
  }
}

/// Kernels often set a value in one work-item, and broadcast it from all. With `noundef` on its
/// way, LLVM would conclude that every work-item sets it.
llvm::AttributeList for_device(llvm::AttributeList attributes, llvm::LLVMContext& context) {
  attributes = attributes.removeFnAttributes(context);
  for (const unsigned index : attributes.indexes())
    attributes = attributes.removeAttributeAtIndex(context, index, Attribute::NoUndef);
  return attributes;
}

}  // namespace

void strip_host_attributes(llvm::Function& function) {
  llvm::LLVMContext& context = function.getContext();
  // Intrinsics have their own, and every other promise can be inferred again from the body.
  if (!function.isIntrinsic())
    function.setAttributes(for_device(function.getAttributes(), context));
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
      call->setAttributes(for_device(call->getAttributes(), context));
}

void mark_external(llvm::Function& declaration) {
  declaration.addFnAttr(external_attribute);
  declaration.setConvergent();
}

bool is_external(const llvm::Function& function) {
  return function.isDeclaration() && function.hasFnAttribute(external_attribute);
}

void mark_pure(llvm::Function& function) {
  function.setDoesNotAccessMemory();
  function.setDoesNotThrow();
  function.setDoesNotFreeMemory();
  function.setNoSync();
  function.setWillReturn();
  function.setSpeculatable();
}

void let_barriers_touch_everything(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (llvm::isa<llvm::FenceInst>(instruction) || called_builtin(instruction)) {
      instruction.setMetadata(llvm::LLVMContext::MD_noalias, nullptr);
      instruction.setMetadata(llvm::LLVMContext::MD_alias_scope, nullptr);
    }
}

llvm::Error set_device_attributes(Kernel& kernel) {
  for (llvm::Function& function : *kernel.module) {
    if (!function.isDeclaration()) {
      strip_host_attributes(function);
      function.setConvergent();
      function.setDoesNotThrow();
    } else if (const auto builtin = as_builtin(function)) {
      describe_builtin(function, *builtin);
    }
  }
  return llvm::Error::success();
}

}  // namespace falx::codegen

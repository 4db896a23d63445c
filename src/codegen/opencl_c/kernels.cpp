#include "codegen/opencl_c/kernels.hpp"

#include "codegen/builtins.hpp"
#include "codegen/pipeline.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <span>

using namespace llvm;
using falx::codegen::Builtin;

namespace falx::opencl_c {
namespace {

std::uint64_t number_at(const MDNode& list, unsigned index) {
  return mdconst::extract<ConstantInt>(list.getOperand(index))->getZExtValue();
}

void read_sizes(const Function& function, StringRef attribute, std::span<std::uint32_t> sizes) {
  if (const MDNode* list = function.getMetadata(attribute))
    for (unsigned axis = 0; axis < sizes.size(); ++axis) sizes[axis] = number_at(*list, axis);
}

Value* local_memory(IRBuilder<>& builder, Value* offset) {
  Module& module = *builder.GetInsertBlock()->getModule();
  Value* start = builder.CreateCall(
      module.getOrInsertFunction(name_of(Builtin::local_memory), builder.getPtrTy()));
  return builder.CreateInBoundsPtrAdd(start, offset);
}

Parameter::Kind kind_of(const Argument& argument) {
  constexpr std::uint64_t local_space = 3;
  if (!argument.getType()->isPointerTy() || argument.hasByValAttr()) return Parameter::Kind::value;
  const MDNode& spaces = *argument.getParent()->getMetadata("kernel_arg_addr_space");
  return number_at(spaces, argument.getArgNo()) == local_space ? Parameter::Kind::local
                                                               : Parameter::Kind::pointer;
}

void add_entry(Outlined& outlined, Function& body) {
  Module& module = *body.getParent();
  const DataLayout& layout = module.getDataLayout();
  IRBuilder<> builder{module.getContext()};
  Function* entry =
      Function::Create(FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false),
                       GlobalValue::ExternalLinkage, codegen::entry_name, module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", entry));

  SmallVector<Value*> arguments;
  for (const Argument& argument : body.args()) {
    Type* type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
    const Align alignment = argument.hasByValAttr() ? argument.getParamAlign().valueOrOne()
                                                    : layout.getABITypeAlign(type);
    const std::uint32_t size = layout.getTypeAllocSize(type);
    const std::uint32_t offset = extend_closure(outlined.kernel.table, size, alignment.value());
    const Parameter::Kind kind = kind_of(argument);
    outlined.parameters.push_back({kind, offset, size});

    Value* value = builder.CreateInBoundsPtrAdd(entry->getArg(0), builder.getInt64(offset));
    if (kind == Parameter::Kind::local)
      value = local_memory(builder, builder.CreateLoad(builder.getInt64Ty(), value));
    else if (!argument.hasByValAttr())
      value = builder.CreateAlignedLoad(type, value, alignment);
    arguments.push_back(value);
  }
  body.setCallingConv(CallingConv::C);
  builder.CreateCall(&body, arguments)->setAttributes(body.getAttributes());
  builder.CreateRetVoid();
}

/// For the host, Clang makes a `local` variable a global one that has no value at first.
std::uint32_t place_local_variables(Module& module) {
  std::uint64_t bytes = 0;
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (variable.isConstant() || !variable.hasInitializer() ||
        !isa<UndefValue>(variable.getInitializer()))
      continue;
    const std::uint64_t offset = alignTo(bytes, variable.getAlign().valueOrOne());
    bytes = offset + module.getDataLayout().getTypeAllocSize(variable.getValueType());
    convertUsersOfConstantsToInstructions(&variable);
    for (Use& use : make_early_inc_range(variable.uses())) {
      BasicBlock& head = cast<Instruction>(use.getUser())->getFunction()->getEntryBlock();
      IRBuilder<> builder{&head, head.getFirstNonPHIOrDbgOrAlloca()};
      use.set(local_memory(builder, builder.getInt64(offset)));
    }
    variable.eraseFromParent();
  }
  return std::min<std::uint64_t>(bytes, UINT32_MAX);
}

}  // namespace

bool is_kernel(const Function& function) {
  return !function.isDeclaration() && function.getCallingConv() == CallingConv::SPIR_KERNEL;
}

Expected<Outlined> outline(const Function& function) {
  Outlined outlined{{CloneModule(*function.getParent()), {}, function.getName().str()}, {}};
  Module& module = *outlined.kernel.module;
  KernelImage& table = outlined.kernel.table;
  table.kind = KernelKind::nd_range;
  table.dimensions = 3;
  table.closure_alignment = 1;
  read_sizes(function, "reqd_work_group_size", table.required_group_size);
  read_sizes(function, "work_group_size_hint", table.group_size_hint);
  read_sizes(function, "intel_reqd_sub_group_size", {&table.required_sub_group_size, 1});

  Function& body = *module.getFunction(function.getName());
  for (GlobalObject& object : module.global_objects()) {
    if (object.isDeclaration()) continue;
    object.setLinkage(GlobalValue::InternalLinkage);
    object.setComdat(nullptr);
  }
  body.setName("kernel." + function.getName());
  add_entry(outlined, body);
  table.closure_size = std::max(table.closure_size, 1U);
  if (auto error = codegen::run_llvm_passes(module, "globaldce")) return error;
  outlined.variable_bytes = place_local_variables(module);
  return outlined;
}

void fix_dimensions(codegen::Kernel& kernel) {
  Function* query = kernel.module->getFunction("__falx_dimensions");
  if (!query || !query->isDeclaration()) return;
  IRBuilder<> builder{BasicBlock::Create(query->getContext(), "", query)};
  builder.CreateRet(builder.getInt32(kernel.table.dimensions));
}

bool needs_groups(const codegen::Kernel& kernel) {
  constexpr Builtin of_any_kernel[] = {Builtin::trap, Builtin::global_id, Builtin::global_size,
                                       Builtin::global_offset};
  return kernel.table.required_group_size[0] != 0 ||
         any_of(*kernel.module, [&](const Function& function) {
           const auto builtin = codegen::as_builtin(function);
           return builtin && !function.use_empty() && !is_contained(of_any_kernel, *builtin);
         });
}

}  // namespace falx::opencl_c

#include "codegen/pipeline.hpp"
#include "codegen/spirv/kernel_abi.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"
#include "codegen/spirv/target.hpp"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace falx::spirv {
namespace {

bool is_only_read_in_place(const Value& pointer) {
  return all_of(pointer.users(), [](const User* user) {
    const auto* load = dyn_cast<LoadInst>(user);
    return load ? load->isSimple() : isa<GetElementPtrInst>(user) && is_only_read_in_place(*user);
  });
}

using MovedGlobals = SmallVector<std::pair<GlobalVariable*, GlobalVariable*>>;

/// The constant space is the faster and the larger one, but a generic pointer cannot reach it.
/// A tagged one can, and drivers without generic pointers have no other globals.
MovedGlobals move_globals(Module& module, Dialect dialect) {
  MovedGlobals moved;
  for (GlobalVariable* global : to_vector(make_pointer_range(module.globals()))) {
    global->removeDeadConstantUsers();
    const bool is_constant = !dialect.generic_pointers || is_only_read_in_place(*global);
    auto* copy = new GlobalVariable{module,
                                    global->getValueType(),
                                    true,
                                    GlobalValue::InternalLinkage,
                                    global->getInitializer(),
                                    "",
                                    nullptr,
                                    GlobalValue::NotThreadLocal,
                                    is_constant ? constant_space : global_space};
    copy->takeName(global);
    copy->setAlignment(global->getAlign());
    moved.emplace_back(global, copy);
  }
  return moved;
}

void pass_by_value(Argument& argument, std::size_t words) {
  LLVMContext& context = argument.getContext();
  Type* type = StructType::create({ArrayType::get(Type::getInt64Ty(context), words)}, "words");
  argument.addAttr(Attribute::getWithByValType(context, type));
  argument.addAttr(Attribute::getWithAlignment(context, Align{8}));
}

Function& make_kernel(Function& old, const KernelImage& table) {
  Builder types{old.getContext()};
  SmallVector<Type*> parameters{types.getPtrTy(local_space), types.getPtrTy(private_space)};
  if (closure_by_value(table)) parameters.push_back(types.getPtrTy(private_space));
  Function& entry = move_body(old, parameters);
  entry.setCallingConv(CallingConv::SPIR_KERNEL);
  pass_by_value(*entry.getArg(launch_parameter), sizeof(LaunchArguments) / 8);
  if (closure_by_value(table))
    pass_by_value(*entry.getArg(closure_parameter), closure_words(table));
  return entry;
}

bool may_be_local_or_private(const Value* value) {
  if (!value->getType()->isPointerTy()) return false;
  SmallVector<const Value*> objects;
  getUnderlyingObjects(value, objects, nullptr, 0);
  return any_of(objects, IsaPred<AllocaInst, Argument>);
}

/// Local and private memory may start at address 0, so a null that meets such a pointer must stay
/// generic. Inference does not look through a conversion.
void hide_nulls(Function& entry) {
  Builder builder{&*entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()};
  for (Instruction* meeting : all_of_class(entry)) {
    if (!isa<ICmpInst, PHINode, SelectInst>(meeting) ||
        none_of(meeting->operand_values(), may_be_local_or_private))
      continue;
    for (Use& operand : meeting->operands())
      if (isa<ConstantPointerNull>(operand))
        operand.set(builder.Insert(new IntToPtrInst{builder.getInt64(0), operand->getType()}));
  }
}

/// Pointers have no structure left by now, so they can change their type in place.
void make_pointers_generic(Function& old, const KernelImage& table, const MovedGlobals& globals) {
  Function& entry = make_kernel(old, table);
  const auto body = all_of_class(entry);
  BasicBlock& head = entry.getEntryBlock();
  Builder builder{&*head.begin()};
  PointerType* plain = builder.getPtrTy();
  PointerType* generic = builder.getPtrTy(generic_space);

  DenseMap<Value*, Value*> replacements;
  const auto reach_through = [&](Value* original, Value* pointer) {
    replacements[original] = builder.Insert(new AddrSpaceCastInst{pointer, generic});
  };
  // SPIR-V wants a function's variables before all else.
  for (AllocaInst* variable : all_of_class<AllocaInst>(entry)) variable->moveBefore(head.begin());
  builder.SetInsertPoint(head.getFirstNonPHIOrDbgOrAlloca());
  for (AllocaInst* variable : all_of_class<AllocaInst>(entry)) reach_through(variable, variable);
  for (const auto& [global, moved] : globals) reach_through(global, moved);
  for (Argument& argument : entry.args()) reach_through(old.getArg(argument.getArgNo()), &argument);
  if (!closure_by_value(table)) {
    Value* address = load_launch_argument(builder, builder.getInt64Ty(),
                                          offsetof(LaunchArguments, closure_address));
    reach_through(old.getArg(closure_parameter),
                  builder.CreateIntToPtr(address, builder.getPtrTy(global_space)));
  }
  replacements[ConstantPointerNull::get(plain)] = ConstantPointerNull::get(generic);
  replacements[PoisonValue::get(plain)] = ConstantPointerNull::get(generic);

  for (Instruction* instruction : body) {
    if (instruction->getType() == plain && !isa<AllocaInst>(instruction))
      instruction->mutateType(generic);
    for (Use& operand : instruction->operands())
      if (Value* replacement = replacements.lookup(operand)) operand.set(replacement);
  }
  old.eraseFromParent();
}

/// Inference leaves casts of null, and comparisons that not every driver's SPIR-V reader takes.
void tidy_pointers(Function& entry) {
  expand_constant_expressions(entry);
  for (AddrSpaceCastInst* cast : all_of_class<AddrSpaceCastInst>(entry))
    if (isa<ConstantData>(cast->getPointerOperand()))
      replace(*cast, Constant::getNullValue(cast->getType()));
  for (IntToPtrInst* hidden : all_of_class<IntToPtrInst>(entry))
    if (const auto* address = dyn_cast<ConstantInt>(hidden->getOperand(0));
        address && address->isZero())
      replace(*hidden, Constant::getNullValue(hidden->getType()));
  for (ICmpInst* comparison : all_of_class<ICmpInst>(entry)) {
    Builder builder{comparison};
    for (Use& operand : comparison->operands())
      if (operand->getType()->isPointerTy())
        operand.set(builder.CreatePtrToInt(operand, builder.getInt64Ty()));
  }
  expand_constant_expressions(entry);
}

}  // namespace

Error assign_address_spaces(codegen::Kernel& kernel, Dialect dialect) {
  auto target = create_target();
  if (!target) return target.takeError();
  Module& module = *kernel.module;
  module.setTargetTriple((*target)->getTargetTriple());
  module.setDataLayout((*target)->createDataLayout());

  for (Function* entry : entry_points(module)) expand_constant_expressions(*entry);
  for (Function* entry : entry_points(module)) hide_nulls(*entry);
  const MovedGlobals globals = move_globals(module, dialect);
  for (Function* entry : entry_points(module)) make_pointers_generic(*entry, kernel.table, globals);
  for (const auto& [global, moved] : globals) global->eraseFromParent();

  if (auto error =
          codegen::run_llvm_passes(module, "function(infer-address-spaces,adce)", target->get()))
    return error;
  for (Function* entry : entry_points(module)) tidy_pointers(*entry);
  return Error::success();
}

}  // namespace falx::spirv

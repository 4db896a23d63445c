#include "codegen/spirv/rewriting.hpp"

#include "codegen/spirv/kernel_abi.hpp"

#include <llvm/ADT/SmallVectorExtras.h>

using namespace llvm;

namespace falx::spirv {
namespace {

/// The Itanium code of a type. Pointers occur in atomics alone, and point to `pointee`.
std::string mangle(Type* type, Type* pointee) {
  if (type->isPointerTy())
    return "PU3AS" + std::to_string(type->getPointerAddressSpace()) + mangle(pointee, nullptr);
  if (type->isHalfTy()) return "Dh";
  if (type->isFloatTy()) return "f";
  if (type->isDoubleTy()) return "d";
  return type->isIntegerTy(64) ? "l" : "i";
}

}  // namespace

SmallVector<Function*> entry_points(Module& module) {
  SmallVector<Function*> entries;
  for (Function& function : module)
    if (!function.isDeclaration()) entries.push_back(&function);
  return entries;
}

void expand_constant_expressions(Function& function) {
  auto pending = all_of_class(function);
  while (!pending.empty()) {
    Instruction* user = pending.pop_back_val();
    auto* phi = dyn_cast<PHINode>(user);
    for (Use& operand : user->operands()) {
      auto* expression = dyn_cast<ConstantExpr>(operand);
      if (!expression) continue;
      Instruction* value = pending.emplace_back(expression->getAsInstruction());
      if (phi) {
        BasicBlock* from = phi->getIncomingBlock(operand);
        value->insertBefore(from->getTerminator()->getIterator());
        phi->setIncomingValueForBlock(from, value);
      } else {
        value->insertBefore(user->getIterator());
        operand.set(value);
      }
    }
  }
}

Value* byte_offset(Builder& builder, Value* pointer, std::uint64_t bytes) {
  return bytes == 0 ? pointer : builder.CreateInBoundsPtrAdd(pointer, builder.getInt64(bytes));
}

Value* zero_step(Builder& builder, Value* pointer) {
  return builder.Insert(
      GetElementPtrInst::Create(builder.getInt8Ty(), pointer, builder.getInt64(0)));
}

CallInst* call(Builder& builder, const Twine& name, Type* result, ArrayRef<Value*> arguments) {
  const auto types = map_to_vector(arguments, [](Value* value) { return value->getType(); });
  Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(
      module.getOrInsertFunction(name.str(), FunctionType::get(result, types, false)), arguments);
}

Value* query_axis(Builder& builder, codegen::Builtin builtin, unsigned axis) {
  CallInst* query = call(builder, name_of(builtin), builder.getInt64Ty(), builder.getInt32(axis));
  query->setDoesNotAccessMemory();
  query->setDoesNotThrow();
  query->addFnAttr(Attribute::WillReturn);
  return query;
}

Value* load_launch_argument(Builder& builder, Type* type, std::size_t offset) {
  Value* launch = builder.GetInsertBlock()->getParent()->getArg(launch_parameter);
  return builder.CreateLoad(type, byte_offset(builder, launch, offset));
}

Value* local_memory_part(Builder& builder, std::size_t offset) {
  Value* memory = builder.GetInsertBlock()->getParent()->getArg(local_memory_parameter);
  Value* start = load_launch_argument(builder, builder.getInt32Ty(), offset);
  return builder.CreateInBoundsPtrAdd(memory, builder.CreateZExt(start, builder.getInt64Ty()));
}

CallInst* call_spirv(Builder& builder, const Twine& name, Type* result,
                     ArrayRef<Value*> arguments) {
  const std::string plain = ("__spirv_" + name).str();
  std::string mangled = "_Z" + std::to_string(plain.size()) + plain;
  for (Value* argument : arguments)
    mangled +=
        mangle(argument->getType(), result->isVoidTy() ? arguments.back()->getType() : result);
  if (arguments.empty()) mangled += 'v';

  CallInst* instruction = call(builder, mangled, result, arguments);
  instruction->setCallingConv(CallingConv::SPIR_FUNC);
  instruction->getCalledFunction()->setCallingConv(CallingConv::SPIR_FUNC);
  return instruction;
}

Error unsupported(const Value& value) {
  std::string text;
  raw_string_ostream{text} << value;
  return createStringError("Falx has no SPIR-V for '" + StringRef{text}.trim() + "'");
}

}  // namespace falx::spirv

#include "codegen/cpu/markers.hpp"

#include "codegen/passes/attributes.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>

namespace falx::cpu {
using namespace llvm;
namespace {

constexpr StringLiteral names[] = {"falx.lane", "falx.lane_count", "falx.whole_chunk"};

CallInst* call_pure(IRBuilderBase& builder, codegen::Builtin builtin, Type* result,
                    ArrayRef<Value*> arguments) {
  const SmallVector<Type*> types(arguments.size(), builder.getInt32Ty());
  FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      codegen::name_of(builtin), FunctionType::get(result, types, false));
  codegen::mark_pure(*cast<Function>(callee.getCallee()));
  return builder.CreateCall(callee, arguments);
}

}  // namespace

CallInst* create_marker(IRBuilderBase& builder, Marker marker, ArrayRef<Value*> arguments) {
  const bool is_test = marker == Marker::whole_chunk;
  FunctionType* type = is_test ? FunctionType::get(builder.getInt1Ty(), builder.getInt1Ty(), false)
                               : FunctionType::get(builder.getInt32Ty(), false);
  Module& module = *builder.GetInsertBlock()->getModule();
  auto* function =
      cast<Function>(module.getOrInsertFunction(names[static_cast<int>(marker)], type).getCallee());
  function->setDoesNotAccessMemory();
  function->setDoesNotThrow();
  function->setWillReturn();
  function->addFnAttr(is_test ? Attribute::Convergent : Attribute::Speculatable);
  return builder.CreateCall(function, arguments);
}

std::optional<Marker> called_marker(const Value& value) {
  const auto* call = dyn_cast<CallInst>(&value);
  if (!call || !call->getCalledFunction()) return std::nullopt;
  const auto* name = find(names, call->getCalledFunction()->getName());
  if (name == std::end(names)) return std::nullopt;
  return static_cast<Marker>(name - names);
}

void keep_rolled(Instruction& back_edge) {
  LLVMContext& context = back_edge.getContext();
  MDNode* option = MDNode::get(context, MDString::get(context, "llvm.loop.unroll.disable"));
  MDNode* loop = MDNode::getDistinct(context, {nullptr, option});
  loop->replaceOperandWith(0, loop);
  back_edge.setMetadata(LLVMContext::MD_loop, loop);
}

CallInst* create_id(IRBuilderBase& builder, codegen::Builtin id, unsigned axis) {
  return call_pure(builder, id, builder.getInt64Ty(), builder.getInt32(axis));
}

Value* create_chunk_number(IRBuilderBase& builder) {
  return call_pure(builder, codegen::Builtin::sub_group_id, builder.getInt32Ty(), {});
}

std::uint64_t size_of(const AllocaInst& variable) {
  return variable.getAllocationSize(variable.getDataLayout()).value_or(TypeSize::getZero());
}

bool is_owned_memory(const Value* pointer) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  return all_of(objects, [](const Value* object) {
    const auto* parameter = dyn_cast<Argument>(object);
    return parameter ? parameter->getArgNo() >= local_parameter : isa<AllocaInst>(object);
  });
}

unsigned axis_of(const Value& call) {
  return cast<ConstantInt>(cast<CallInst>(call).getArgOperand(0))->getZExtValue();
}

}  // namespace falx::cpu

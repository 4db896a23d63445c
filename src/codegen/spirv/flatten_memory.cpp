#include "codegen/spirv/kernel_abi.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace falx::spirv {
namespace {

/// The backend keeps a variable's alignment in one byte. Stricter ones are met by rounding up.
constexpr Align largest_alignment = Align::Constant<64>();

Value* round_up(Builder& builder, Value* pointer, Align alignment) {
  Value* negated = builder.CreateNeg(builder.CreatePtrToInt(pointer, builder.getInt64Ty()));
  return builder.CreateInBoundsPtrAdd(pointer, builder.CreateAnd(negated, alignment.value() - 1));
}

bool flatten_variable(AllocaInst& variable) {
  const auto bytes = variable.getAllocationSize(variable.getDataLayout());
  if (!bytes || !variable.isStaticAlloca()) return false;
  Builder builder{&variable};
  const std::uint64_t unit = std::min<std::uint64_t>(variable.getAlign().value(), 8);
  const Align declared = std::min(variable.getAlign(), largest_alignment);
  const std::uint64_t slack = variable.getAlign().value() - declared.value();
  const std::uint64_t count = std::max<std::uint64_t>(divideCeil(*bytes + slack, unit), 1);
  AllocaInst* flat = builder.CreateAlloca(ArrayType::get(builder.getIntNTy(unit * 8), count));
  flat->setAlignment(declared);
  replace(variable, slack == 0 ? flat : round_up(builder, flat, variable.getAlign()));
  return true;
}

void flatten_address(GetElementPtrInst& address) {
  Builder builder{&address};
  const DataLayout& layout = address.getDataLayout();
  const std::uint64_t bytes = layout.getTypeAllocSize(address.getSourceElementType());
  // Intel's CPU runtime finds neighbours in descending order only by an index of elements.
  const bool has_index = address.getNumIndices() == 1 && !address.hasAllConstantIndices() &&
                         address.getOperand(1)->getType()->isIntegerTy(64) &&
                         is_contained({2U, 4U, 8U}, bytes);
  Value* offset = has_index ? address.getOperand(1) : emitGEPOffset(&builder, layout, &address);
  replace(address,
          builder.Insert(GetElementPtrInst::Create(
              builder.getIntNTy(has_index ? 8 * bytes : 8), address.getPointerOperand(), offset,
              address.isInBounds() ? GEPNoWrapFlags::inBounds() : GEPNoWrapFlags::none())));
}

void flatten_load(LoadInst& load) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(load.getPointerOperand(), objects, nullptr, 0);
  const Value* closure = load.getFunction()->getArg(closure_parameter);
  // A driver aligns an argument for the words that it is declared as.
  if (is_contained(objects, closure)) load.setAlignment(std::min(load.getAlign(), Align{8}));
  if (!load.getType()->isPointerTy()) return;

  Builder builder{&load};
  Value* address = builder.CreateAlignedLoad(builder.getInt64Ty(), load.getPointerOperand(),
                                             load.getAlign(), load.isVolatile());
  const bool captured = objects.size() == 1 && objects[0] == closure;
  Value* pointer = builder.CreateIntToPtr(address, builder.getPtrTy(captured ? global_space : 0));
  replace(load, builder.CreateAddrSpaceCast(pointer, load.getType()));
}

}  // namespace

Error flatten_memory(codegen::Kernel& kernel) {
  for (Instruction* instruction : all_of_class(*kernel.module)) {
    Builder builder{instruction};
    if (auto* variable = dyn_cast<AllocaInst>(instruction)) {
      if (!flatten_variable(*variable)) return unsupported(*variable);
    } else if (auto* address = dyn_cast<GetElementPtrInst>(instruction)) {
      flatten_address(*address);
    } else if (auto* load = dyn_cast<LoadInst>(instruction)) {
      flatten_load(*load);
    } else if (isa<StoreInst>(instruction) &&
               instruction->getOperand(0)->getType()->isPointerTy()) {
      instruction->setOperand(
          0, builder.Insert(new PtrToIntInst{instruction->getOperand(0), builder.getInt64Ty()}));
    } else if (instruction->getOpcode() == Instruction::PtrToAddr) {
      replace(*instruction,
              builder.Insert(new PtrToIntInst{instruction->getOperand(0), builder.getInt64Ty()}));
    }
  }
  return Error::success();
}

}  // namespace falx::spirv

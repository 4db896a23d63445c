#include "codegen/cpu/passes/private_memory.hpp"

#include "codegen/cpu/markers.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace falx::cpu {
using namespace llvm;
namespace {

constexpr std::uint64_t max_unrolled_pieces = 16;
/// Keeps the index into an interleaved variable within 32 bits.
constexpr std::uint64_t max_interleaved_bytes = 1 << 22;

template <typename Kind>
SmallVector<Kind*> all_in(Function& function) {
  SmallVector<Kind*> found;
  for (Instruction& instruction : instructions(function))
    if (auto* one = dyn_cast<Kind>(&instruction)) found.push_back(one);
  return found;
}

struct Uses {
  SmallVector<Instruction*> accesses;
  std::uint64_t granule = 8;  ///< Divides the size and the alignment of every access.
  bool escapes = false;
};

Uses find_uses(AllocaInst& variable) {
  Uses uses;
  SmallSetVector<Value*, 8> derived;
  derived.insert(&variable);
  for (unsigned next = 0; next < derived.size(); ++next)
    for (const Use& use : derived[next]->uses()) {
      auto* user = cast<Instruction>(use.getUser());
      if (isa<GetElementPtrInst, PHINode, SelectInst>(user)) {
        derived.insert(user);
      } else if (isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1)) {
        Type* type = getLoadStoreType(user);
        uses.accesses.push_back(user);
        uses.escapes |= user->isAtomic() || !type->isSingleValueType() ||
                        !user->getDataLayout().typeSizeEqualsStoreSize(type);
        uses.granule = MinAlign(MinAlign(uses.granule, getLoadStoreAlignment(user).value()),
                                user->getDataLayout().getTypeStoreSize(type));
      } else {
        uses.escapes |= !isa<ICmpInst, MemIntrinsic>(user);
      }
    }
  for (Value* pointer : derived)
    if (isa<PHINode, SelectInst>(pointer))
      uses.escapes |= any_of(cast<User>(pointer)->operands(), [&](Value* operand) {
        return operand->getType()->isPointerTy() && !derived.contains(operand);
      });
  return uses;
}

/// Copies or fills in pieces that suit the private variables involved.
void expand(MemIntrinsic& call) {
  const DataLayout& data = call.getDataLayout();
  auto* copy = dyn_cast<MemTransferInst>(&call);
  const unsigned zeros = computeKnownBits(call.getLength(), data).countMinTrailingZeros();
  std::uint64_t size = std::uint64_t{1} << std::min(zeros, 3U);
  for (Value* pointer : {call.getDest(), copy ? copy->getSource() : call.getDest()})
    if (auto* variable = dyn_cast<AllocaInst>(getUnderlyingObject(pointer)))
      size = std::min(size, find_uses(*variable).granule);

  IRBuilder<> builder{&call};
  Type* piece = builder.getIntNTy(8 * size);
  const auto read = [&](Value* index) -> Value* {
    if (!copy)
      return builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(call).getValue(), piece),
                               builder.getInt(APInt::getSplat(8 * size, APInt{8, 1})));
    return builder.CreateAlignedLoad(piece,
                                     builder.CreateInBoundsGEP(piece, copy->getRawSource(), index),
                                     commonAlignment(copy->getSourceAlign().valueOrOne(), size));
  };
  const auto write = [&](Value* index, Value* value) {
    builder.CreateAlignedStore(value, builder.CreateInBoundsGEP(piece, call.getRawDest(), index),
                               commonAlignment(call.getDestAlign().valueOrOne(), size));
  };

  Value* count =
      builder.CreateLShr(builder.CreateZExt(call.getLength(), builder.getInt64Ty()), Log2_64(size));
  if (const auto* known = dyn_cast<ConstantInt>(count);
      known && !known->uge(max_unrolled_pieces + 1)) {
    SmallVector<Value*> values;
    for (unsigned index = 0; index < known->getZExtValue(); ++index)
      values.push_back(read(builder.getInt64(index)));
    for (auto [index, value] : enumerate(values)) write(builder.getInt64(index), value);
  } else {
    Value* backwards = isa<MemMoveInst>(call)
                           ? builder.CreateICmpULT(copy->getRawSource(), call.getRawDest())
                           : nullptr;
    Instruction* nonempty =
        SplitBlockAndInsertIfThen(builder.CreateIsNotNull(count), call.getIterator(), false);
    auto [body, index] = SplitBlockAndInsertSimpleForLoop(count, nonempty->getIterator());
    builder.SetInsertPoint(body);
    if (backwards)
      index = builder.CreateSelect(backwards, builder.CreateAdd(count, builder.CreateNot(index)),
                                   index);
    write(index, read(index));
  }
  call.eraseFromParent();
}

Value* offset_in(IRBuilderBase& builder, AllocaInst& variable, Value* pointer) {
  if (pointer == &variable) return builder.getInt64(0);
  auto* step = dyn_cast<GetElementPtrInst>(pointer);
  if (!step) return builder.CreatePtrDiff(builder.getInt8Ty(), pointer, &variable);
  Value* before = offset_in(builder, variable, step->getPointerOperand());
  return builder.CreateAdd(emitGEPOffset(&builder, variable.getDataLayout(), step, true), before);
}

void interleave(AllocaInst& variable, Instruction& access, std::uint64_t granule) {
  IRBuilder<> builder{&access};
  Type* type = getLoadStoreType(&access);
  const std::uint64_t pieces = access.getDataLayout().getTypeStoreSize(type) / granule;
  Type* piece = builder.getIntNTy(8 * granule);
  Type* whole = builder.getIntNTy(8 * granule * pieces);
  Value* offset = offset_in(builder, variable, getLoadStorePointerOperand(&access));
  Value* element =
      builder.CreateLShr(builder.CreateTrunc(offset, builder.getInt32Ty()), Log2_64(granule));
  const auto address = [&](unsigned index) {
    Value* count = create_marker(builder, Marker::lane_count);
    Value* start = builder.CreateNSWMul(builder.CreateAdd(element, builder.getInt32(index)), count);
    return builder.CreateGEP(piece, &variable,
                             builder.CreateNSWAdd(start, create_marker(builder, Marker::lane)));
  };
  auto* store = dyn_cast<StoreInst>(&access);
  if (pieces == 1) {
    access.setOperand(store ? 1 : 0, address(0));
    setLoadStoreAlignment(&access, Align{granule});
    return;
  }
  Value* bits = store ? builder.CreateBitOrPointerCast(store->getValueOperand(), whole)
                      : Constant::getNullValue(whole);
  for (unsigned index = 0; index < pieces; ++index) {
    const std::uint64_t shift = 8 * granule * index;
    Value* at = address(index);
    if (store) {
      builder.CreateStore(builder.CreateTrunc(builder.CreateLShr(bits, shift), piece), at);
    } else {
      Value* part = builder.CreateZExt(builder.CreateFreeze(builder.CreateLoad(piece, at)), whole);
      bits = builder.CreateOr(builder.CreateShl(part, shift), bits);
    }
  }
  if (!store) access.replaceAllUsesWith(builder.CreateBitOrPointerCast(bits, type));
  access.eraseFromParent();
}

void place(AllocaInst& variable) {
  IRBuilder<> builder{variable.getNextNode()};
  const std::uint64_t bytes = alignTo(size_of(variable), std::max(variable.getAlign(), Align{8}));
  variable.setAllocatedType(ArrayType::get(builder.getInt8Ty(), bytes));
  variable.setOperand(0, builder.getInt32(1));
  variable.setMetadata(private_variable, MDNode::get(variable.getContext(), {}));

  const Uses uses = find_uses(variable);
  if (!uses.escapes && bytes <= max_interleaved_bytes) {
    for (Instruction* access : uses.accesses) interleave(variable, *access, uses.granule);
    return;
  }
  Value* own = builder.CreateGEP(variable.getAllocatedType(), &variable,
                                 create_marker(builder, Marker::lane));
  variable.replaceUsesWithIf(own, [&](const Use& use) { return use.getUser() != own; });
}

}  // namespace

void place_private_memory(codegen::Kernel& kernel) {
  for (MemIntrinsic* call : all_in<MemIntrinsic>(kernel.entry())) expand(*call);
  for (AllocaInst* variable : all_in<AllocaInst>(kernel.entry()))
    if (variable->isStaticAlloca()) place(*variable);
}

}  // namespace falx::cpu

#include "codegen/cpu/vectorizer/chunk.hpp"

#include "codegen/cpu/vectorizer/widen.hpp"

#include <llvm/IR/MDBuilder.h>

namespace falx::cpu {
using namespace llvm;
namespace {

/// Builds a value of `type` from its leaves, each named by its path.
Value* for_each_leaf(IRBuilderBase& builder, Type* type,
                     function_ref<Value*(ArrayRef<unsigned>)> leaf, ArrayRef<unsigned> path = {}) {
  if (!type->isAggregateType()) return leaf(path);
  const unsigned count =
      type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
  Value* result = PoisonValue::get(type);
  for (unsigned index = 0; index < count; ++index) {
    SmallVector<unsigned> inner{path};
    inner.push_back(index);
    Type* member = ExtractValueInst::getIndexedType(type, index);
    result = builder.CreateInsertValue(result, for_each_leaf(builder, member, leaf, inner), index);
  }
  return result;
}

Value* member(IRBuilderBase& builder, Value* value, ArrayRef<unsigned> path) {
  return path.empty() ? value : builder.CreateExtractValue(value, path);
}

}  // namespace

Chunk::Chunk(Function& output, const Shapes& shapes, const Target& target)
    : builder{output.getContext(), TargetFolder{output.getDataLayout()}},
      shapes{shapes},
      layout{shapes.layout()},
      target{target},
      output_{output} {}

Value* Chunk::scalar(Value* value, unsigned row) const {
  if (const auto* argument = dyn_cast<Argument>(value)) return output_.getArg(argument->getArgNo());
  return isa<Instruction>(value) ? forms_.at(key(value, row)).scalar : value;
}

Value* Chunk::base(Value* value, unsigned row, bool as_signed) {
  Value* own = scalar(value, row);
  if (own->getType()->isPointerTy()) return own;
  return builder.CreateIntCast(own, builder.getInt64Ty(), as_signed);
}

Value* Chunk::guard(Value* value, unsigned row) {
  if (shapes.of(value).kind != Shape::guarded) return builder.getTrue();
  return forms_.at(key(value, row)).guard;
}

Value* Chunk::vector(Value* value, unsigned row) {
  const Shape shape = shapes.of(value);
  if (shape.is_uniform()) return splat(scalar(value, row));
  const Forms forms = forms_.at(key(value, row));
  if (forms.vector) return forms.vector;
  if (shape.kind == Shape::guarded) return rebuild(*cast<Instruction>(value), row);
  Type* type = value->getType();
  if (type->isPointerTy())
    return builder.CreatePtrAdd(forms.scalar, steps(builder.getInt64Ty(), shape.stride));
  return builder.CreateAdd(splat(builder.CreateTrunc(forms.scalar, type)),
                           steps(type, shape.stride));
}

/// Most guarded values are needed as vectors only where their guard fails, so they are built there.
Value* Chunk::rebuild(Instruction& instruction, unsigned row) {
  const Key own = key(&instruction, row);
  if (Value* known = rebuilt_.lookup(own)) return known;
  ++rebuild_depth_;
  Value* result = widen_operation(*this, instruction, row);
  rebuilt_[own] = result;
  if (--rebuild_depth_ == 0) rebuilt_.clear();
  return result;
}

Value* Chunk::mask(const Instruction& instruction, unsigned row) {
  return shapes.of(&instruction).per_row ? masks[row] : any_row(masks);
}

Value* Chunk::any_row(ArrayRef<Value*> rows) { return builder.CreateOr(rows); }

Value* Chunk::bits(Value* mask) {
  return builder.CreateBitCast(
      mask, builder.getIntNTy(cast<FixedVectorType>(mask->getType())->getNumElements()));
}

Value* Chunk::any(Value* mask) { return builder.CreateIsNotNull(bits(mask)); }

Value* Chunk::all(Value* mask) {
  Value* set = bits(mask);
  return builder.CreateICmpEQ(set, Constant::getAllOnesValue(set->getType()));
}

Value* Chunk::first_lanes(Value* count) {
  Type* number = builder.getInt32Ty();
  if (!target.has_mask_registers())
    return builder.CreateICmpSLT(steps(number, 1), splat(builder.CreateTrunc(count, number)));
  // 64 lanes need a shift by 64, which is done as two.
  Value* above = builder.getInt64(~std::uint64_t{0});
  if (layout.lanes == 64) {
    Value* half = builder.CreateLShr(count, 1);
    above = builder.CreateShl(above, half);
    count = builder.CreateSub(count, half);
  }
  Value* set = builder.CreateTrunc(builder.CreateNot(builder.CreateShl(above, count)),
                                   builder.getIntNTy(layout.lanes));
  return builder.CreateBitCast(set, widen(builder.getInt1Ty()));
}

bool Chunk::is_full(const Value* mask) {
  return isa<Constant>(mask) && cast<Constant>(mask)->isAllOnesValue();
}

Type* Chunk::widen(Type* type) const {
  if (type->isArrayTy())
    return ArrayType::get(widen(type->getArrayElementType()), type->getArrayNumElements());
  if (!type->isStructTy()) return FixedVectorType::get(type, layout.lanes);
  SmallVector<Type*> members;
  for (Type* member : type->subtypes()) members.push_back(widen(member));
  return StructType::get(type->getContext(), members);
}

Value* Chunk::splat(Value* value) {
  return for_each_leaf(builder, widen(value->getType()), [&](ArrayRef<unsigned> path) {
    return builder.CreateVectorSplat(layout.lanes, member(builder, value, path));
  });
}

Value* Chunk::blend(Value* mask, Value* chosen, Value* other) {
  if (is_full(mask)) return chosen;
  return for_each_leaf(builder, chosen->getType(), [&](ArrayRef<unsigned> path) {
    return builder.CreateSelect(mask, member(builder, chosen, path), member(builder, other, path));
  });
}

Constant* Chunk::steps(Type* type, std::int64_t stride) const {
  SmallVector<Constant*> lanes;
  for (std::int64_t lane = 0; lane < layout.lanes; ++lane)
    lanes.push_back(ConstantInt::get(
        type, APInt(64, lane * stride, true).sextOrTrunc(type->getIntegerBitWidth())));
  return ConstantVector::get(lanes);
}

AllocaInst* Chunk::temporary(Type* type) {
  BasicBlock& entry = output_.getEntryBlock();
  AllocaInst* memory = IRBuilder<>{&entry, entry.begin()}.CreateAlloca(type);
  memory->setAlignment(std::min(memory->getAlign(), Align{target.register_bytes}));
  return memory;
}

BasicBlock* Chunk::new_block(const Twine& name) {
  return BasicBlock::Create(output_.getContext(), name, &output_);
}

Chunk::Results Chunk::either(Value* condition, function_ref<Results()> usual,
                             function_ref<Results()> rare) {
  if (const auto* known = dyn_cast<ConstantInt>(condition))
    return known->isOne() ? usual() : rare();
  BasicBlock* usual_end = new_block("usual");
  BasicBlock* rare_end = new_block("rare");
  BasicBlock* join = new_block("join");
  builder.CreateCondBr(builder.CreateFreeze(condition), usual_end, rare_end,
                       MDBuilder{output_.getContext()}.createBranchWeights(127, 1));
  const auto emit = [&](BasicBlock*& block, function_ref<Results()> side) {
    builder.SetInsertPoint(block);
    const DenseMap<Key, Value*> outside = rebuilt_;
    Results results = side();
    rebuilt_ = outside;
    block = builder.CreateBr(join)->getParent();
    return results;
  };
  Results results = emit(usual_end, usual);
  const Results others = emit(rare_end, rare);
  builder.SetInsertPoint(join);
  for (auto [result, other] : zip_equal(results, others)) {
    PHINode* phi = builder.CreatePHI(result->getType(), 2);
    phi->addIncoming(result, usual_end);
    phi->addIncoming(other, rare_end);
    result = phi;
  }
  return results;
}

}  // namespace falx::cpu

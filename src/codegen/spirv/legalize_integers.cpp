#include "codegen/limb_arithmetic.hpp"
#include "codegen/pipeline.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/ADT/PostOrderIterator.h>

using namespace llvm;
using falx::codegen::LimbArithmetic, falx::codegen::Limbs;

namespace falx::spirv {
namespace {

bool is_odd(const Type* type) {
  return type->isIntegerTy() && !is_contained({1U, 8U, 16U, 32U, 64U}, type->getIntegerBitWidth());
}

unsigned width_of(const Value* value) { return value->getType()->getIntegerBitWidth(); }

bool needs_limbs(const Instruction& instruction) {
  const auto involves = [&](auto test) {
    return test(instruction.getType()) ||
           any_of(instruction.operands(), [&](const Use& use) { return test(use->getType()); });
  };
  if (involves(is_odd)) return true;
  // SPIR-V's booleans are not numbers, and have no place in memory.
  const auto is_boolean = [](const Type* type) { return type->isIntegerTy(1); };
  if (isa<ICmpInst>(instruction)) return is_boolean(instruction.getOperand(0)->getType());
  if (isa<ZExtInst, SExtInst>(instruction) || instruction.isBitwiseLogicOp()) return false;
  return isa<BinaryOperator, CastInst, LoadInst, StoreInst>(instruction) && involves(is_boolean);
}

/// The bits of a value's limbs above its width are always zero.
class Legalizer {
public:
  explicit Legalizer(Function& function) : function_{function}, builder_{function.getContext()} {}

  Error run() {
    SmallVector<Instruction*> illegal;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>{&function_})
      for (Instruction& instruction : *block)
        if (needs_limbs(instruction)) illegal.push_back(&instruction);

    for (Instruction* instruction : illegal) {
      builder_.SetInsertPoint(instruction);
      if (!rewrite(*instruction)) return unsupported(*instruction);
    }
    for (Instruction* instruction : illegal)
      if (auto* phi = dyn_cast<PHINode>(instruction))
        for (const auto& [value, from] : zip(phi->incoming_values(), phi->blocks()))
          for (const auto& [merged, limb] : zip(limbs_of(phi), limbs_of(value)))
            cast<PHINode>(merged)->addIncoming(limb, from);
    for (Instruction* instruction : illegal) instruction->dropAllReferences();
    for (Instruction* instruction : illegal) instruction->eraseFromParent();
    return Error::success();
  }

private:
  Type* word() { return builder_.getInt64Ty(); }

  Limbs limbs_of(Value* value) {
    if (!is_odd(value->getType())) return {builder_.CreateZExt(value, word())};
    if (isa<Instruction>(value)) return limbs_.at(value);
    const unsigned count = divideCeil(width_of(value), 64);
    const auto* constant = dyn_cast<ConstantInt>(value);
    const APInt bits = constant ? constant->getValue().zext(count * 64) : APInt{count * 64, 0};
    Limbs limbs;
    for (unsigned index = 0; index < count; ++index)
      limbs.push_back(builder_.getInt(bits.extractBits(64, index * 64)));
    return limbs;
  }

  /// The operand with its sign, if it has one, filling its top limb.
  Limbs operand(Instruction& instruction, unsigned index, bool is_signed = false) {
    Value* value = instruction.getOperand(index);
    const Limbs limbs = limbs_of(value);
    return math_.extend(limbs, width_of(value), limbs.size(), is_signed);
  }

  bool define(Instruction& instruction, Value* legal) {
    instruction.replaceAllUsesWith(legal);
    return true;
  }

  bool define(Instruction& instruction, const Limbs& limbs) {
    Type* type = instruction.getType();
    if (is_odd(type)) {
      limbs_[&instruction] = math_.truncate(limbs, width_of(&instruction));
      return true;
    }
    return define(instruction, type->isIntegerTy(1)
                                   ? builder_.CreateIsNotNull(builder_.CreateAnd(limbs[0], 1))
                                   : builder_.CreateTrunc(limbs[0], type));
  }

  bool rewrite(Instruction& instruction) {
    if (auto* operation = dyn_cast<BinaryOperator>(&instruction))
      return define(instruction, compute(*operation));
    if (auto* conversion = dyn_cast<CastInst>(&instruction)) return convert(*conversion);
    if (auto* load = dyn_cast<LoadInst>(&instruction)) return define(instruction, read(*load));
    if (auto* store = dyn_cast<StoreInst>(&instruction)) {
      write(*store);
      return true;
    }
    if (auto* comparison = dyn_cast<ICmpInst>(&instruction)) {
      const Limbs a = operand(instruction, 0, comparison->isSigned());
      const Limbs b = operand(instruction, 1, comparison->isSigned());
      return define(instruction, math_.compare(comparison->getPredicate(), a, b));
    }
    if (isa<SelectInst>(instruction)) {
      const Limbs if_true = operand(instruction, 1);
      return define(instruction,
                    math_.select(instruction.getOperand(0), if_true, operand(instruction, 2)));
    }
    if (!isa<PHINode>(instruction)) return false;
    for (unsigned bit = 0; bit < width_of(&instruction); bit += 64)
      limbs_[&instruction].push_back(builder_.CreatePHI(word(), instruction.getNumOperands()));
    return true;
  }

  Limbs compute(BinaryOperator& operation) {
    const Instruction::BinaryOps opcode = operation.getOpcode();
    const bool signed_division = opcode == Instruction::SDiv || opcode == Instruction::SRem;
    Limbs a = operand(operation, 0, signed_division || opcode == Instruction::AShr);
    const Limbs b = operand(operation, 1, signed_division);
    if (a.size() > 1) {
      if (opcode == Instruction::Add) return math_.add(a, b);
      if (opcode == Instruction::Sub) return math_.add(a, math_.negate(b));
      if (opcode == Instruction::Mul) return math_.multiply(a, b);
      if (operation.isShift()) return math_.shift(opcode, a, b[0]);
    }
    // What remains has one limb or is bitwise: expand_intrinsics took the long divisions.
    for (const auto& [x, y] : zip(a, b)) x = builder_.CreateBinOp(opcode, x, y);
    return a;
  }

  bool convert(CastInst& conversion) {
    Value* source = conversion.getOperand(0);
    Type* type = conversion.getType();
    const std::size_t count = divideCeil(type->getScalarSizeInBits(), 64);
    switch (conversion.getOpcode()) {
      case Instruction::Trunc: return define(conversion, limbs_of(source));
      case Instruction::ZExt:
      case Instruction::SExt:
        return define(conversion, math_.extend(limbs_of(source), width_of(source), count,
                                               isa<SExtInst>(conversion)));
      case Instruction::IntToPtr:
        return define(conversion, builder_.CreateIntToPtr(limbs_of(source)[0], type));
      case Instruction::PtrToInt:
        return define(conversion,
                      math_.extend({builder_.CreatePtrToInt(source, word())}, 64, count, false));
      case Instruction::UIToFP:
      case Instruction::SIToFP: return define(conversion, to_real(conversion));
      case Instruction::FPToUI:
      case Instruction::FPToSI: return define(conversion, math_.from_real(source, count));
      default: return false;
    }
  }

  Value* to_real(CastInst& conversion) {
    const bool is_signed = isa<SIToFPInst>(conversion);
    const Limbs value = operand(conversion, 0, is_signed);
    Type* type = conversion.getType();
    if (value.size() == 1) return builder_.CreateCast(conversion.getOpcode(), value[0], type);
    return math_.to_real(value, type, is_signed);
  }

  /// Covers exactly the bytes of an access with legal ones, none of which spans two limbs.
  template <typename Access, typename Visit>
  void for_each_piece(Access& access, Visit visit) {
    const std::uint64_t bytes = divideCeil(getLoadStoreType(&access)->getIntegerBitWidth(), 8);
    for (std::uint64_t offset = 0; offset < bytes;) {
      const std::uint64_t size = bit_floor(std::min<std::uint64_t>(bytes - offset, 8));
      visit(byte_offset(builder_, access.getPointerOperand(), offset), builder_.getIntNTy(size * 8),
            commonAlignment(access.getAlign(), offset), offset);
      offset += size;
    }
  }

  Limbs read(LoadInst& load) {
    Limbs limbs(divideCeil(width_of(&load), 64), builder_.getInt64(0));
    for_each_piece(load, [&](Value* address, Type* type, Align align, std::uint64_t offset) {
      Value* piece = builder_.CreateAlignedLoad(type, address, align, load.isVolatile());
      piece = builder_.CreateShl(builder_.CreateZExt(piece, word()), offset % 8 * 8);
      limbs[offset / 8] = builder_.CreateOr(piece, limbs[offset / 8]);
    });
    return limbs;
  }

  void write(StoreInst& store) {
    const Limbs limbs = limbs_of(store.getValueOperand());
    for_each_piece(store, [&](Value* address, Type* type, Align align, std::uint64_t offset) {
      Value* piece = builder_.CreateLShr(limbs[offset / 8], offset % 8 * 8);
      builder_.CreateAlignedStore(builder_.CreateTrunc(piece, type), address, align,
                                  store.isVolatile());
    });
  }

  Function& function_;
  Builder builder_;
  LimbArithmetic math_{builder_};
  DenseMap<Value*, Limbs> limbs_;
};

}  // namespace

Error legalize_integers(codegen::Kernel& kernel) {
  for (Function* entry : entry_points(*kernel.module))
    if (auto error = Legalizer{*entry}.run()) return error;
  return codegen::run_llvm_passes(*kernel.module, "function(instsimplify,adce)");
}

}  // namespace falx::spirv

#include "codegen/cpu/vectorizer/instructions.hpp"

#include "codegen/builtins.hpp"
#include "codegen/cpu/markers.hpp"
#include "codegen/cpu/vectorizer/bases.hpp"
#include "codegen/cpu/vectorizer/lanes.hpp"
#include "codegen/cpu/vectorizer/memory.hpp"
#include "codegen/cpu/vectorizer/widen.hpp"

#include <llvm/IR/Module.h>

namespace falx::cpu {
using namespace llvm;
using codegen::Builtin;
namespace {

Value* emit_marker(Chunk& chunk, Instruction& call, Marker marker, unsigned row) {
  IRBuilderBase& builder = chunk.builder;
  if (marker == Marker::lane) return builder.getInt32(row);
  if (marker == Marker::lane_count) return builder.getInt32(chunk.layout.items());
  SmallVector<Value*> rows;
  for (unsigned each = 0; each < chunk.rows_of(call.getOperand(0)); ++each)
    rows.push_back(holds_in_all_lanes(chunk, call.getOperand(0), true, each));
  return builder.CreateAnd(rows);
}

/// Each work-item's copy of a private variable; place-private-memory has said which is whose.
Value* emit_private_variable(Chunk& chunk, AllocaInst& variable) {
  const std::uint64_t bytes = size_of(variable);
  AllocaInst* all =
      chunk.temporary(ArrayType::get(chunk.builder.getInt8Ty(), bytes * chunk.layout.items()));
  all->setAlignment(std::max(variable.getAlign(), Align{chunk.target.register_bytes}));
  all->copyMetadata(variable);
  return all;
}

Value* emit_uniform(Chunk& chunk, Instruction& instruction, unsigned row) {
  IRBuilderBase& builder = chunk.builder;
  if (const auto marker = called_marker(instruction))
    return emit_marker(chunk, instruction, *marker, row);
  if (auto* variable = dyn_cast<AllocaInst>(&instruction))
    return emit_private_variable(chunk, *variable);

  Instruction* copy = plain_copy(instruction);
  for (Use& use : copy->operands()) use = chunk.scalar(use, row);
  if (!chunk.shapes.of(&instruction).per_row) return builder.Insert(copy);

  const auto builtin = codegen::called_builtin(instruction);
  if (builtin == Builtin::global_id || builtin == Builtin::local_id)
    return builder.CreateAdd(builder.Insert(copy), builder.getInt64(row));
  // This row may have no active lane, and then its operands mean nothing.
  if (!Chunk::is_full(chunk.masks[row])) {
    const auto unless_idle = [&](unsigned index, Value* harmless) {
      copy->setOperand(index, builder.CreateSelect(chunk.any(chunk.masks[row]),
                                                   copy->getOperand(index), harmless));
    };
    if (isa<LoadInst>(copy)) unless_idle(0, harmless_address(chunk));
    if (copy->isIntDivRem()) unless_idle(1, ConstantInt::get(copy->getType(), 1));
    copy->dropUBImplyingAttrsAndUnknownMetadata(LLVMContext::MD_tbaa);
  }
  return builder.Insert(copy);
}

Forms emit_row(Chunk& chunk, Instruction& instruction, unsigned row) {
  const Shape shape = chunk.shapes.of(&instruction);
  auto* store = dyn_cast<StoreInst>(&instruction);
  if (store && !shape.is_constant_in_chunk()) {
    if (store->isSimple() && chunk.shapes.of(store->getPointerOperand()).is_uniform()) {
      emit_store_to_uniform(chunk, *store, row);
    } else {
      replicate(chunk, instruction, row, chunk.mask(instruction, row));
    }
    return {};
  }
  if (shape.has_base() && shape.rule != Shape::Rule::none)
    return emit_base(chunk, instruction, row);
  if (shape.is_uniform()) return {.scalar = emit_uniform(chunk, instruction, row)};
  if (auto* update = dyn_cast<AtomicRMWInst>(&instruction))
    return {.vector = emit_atomic_update(chunk, *update, row)};
  if (instruction.mayReadOrWriteMemory() || runs_for_each_item(instruction))
    return {.vector = replicate(chunk, instruction, row, chunk.mask(instruction, row))};
  return {.vector = widen_operation(chunk, instruction, row)};
}

}  // namespace

void emit_instructions(Chunk& chunk, BasicBlock& block) {
  const AccessGroups groups{block, chunk.shapes};
  for (Instruction& instruction : make_range(block.getFirstNonPHIIt(), std::prev(block.end()))) {
    const auto builtin = codegen::called_builtin(instruction);
    if (builtin == Builtin::shuffle_32 || builtin == Builtin::shuffle_64) {
      emit_shuffle(chunk, cast<CallInst>(instruction));
      continue;
    }
    const AccessGroup* group = groups.of(instruction);
    for (unsigned row = 0; row < chunk.rows_of(&instruction); ++row) {
      if (!group) {
        chunk.define(&instruction, row, emit_row(chunk, instruction, row));
      } else if (group->leader().access == &instruction) {
        emit_access_group(chunk, *group, row);
      }
    }
  }
}

}  // namespace falx::cpu

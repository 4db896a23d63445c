#include "codegen/cpu/passes/add_tile_loop.hpp"

#include "codegen/cpu/markers.hpp"
#include "codegen/cpu/passes/loops.hpp"
#include "codegen/cpu/passes/recompute.hpp"
#include "codegen/cpu/passes/stream_stores.hpp"

#include <llvm/IR/InstIterator.h>

namespace falx::cpu {
using namespace llvm;

void add_tile_loop(codegen::Kernel& kernel, const Job& job) {
  Function& run = kernel.entry();
  BasicBlock* body = &run.getEntryBlock();
  // With the barriers gone, nothing else reaches these.
  for (const unsigned memory : {local_parameter, private_parameter})
    run.addParamAttr(memory, Attribute::NoAlias);
  const SmallVector<Instruction*> work = to_vector(make_pointer_range(instructions(run)));

  // The loop over a row of tiles is innermost and follows the lanes, to walk memory in order.
  const unsigned inner = job.by_group ? 0 : job.layout.lane_axis;
  const std::array<unsigned, 3> axes{inner, inner == 0 ? 1U : 0U, inner == 2 ? 1U : 2U};
  IRBuilder<> builder{&new_entry_block(run)};
  const auto count = [&](unsigned level) -> Value* {
    if (axes[level] >= kernel.table.dimensions) return builder.getInt64(1);
    return load_launch(builder, offsetof(LaunchArguments, tile_count), axes[level]);
  };
  Value* first = run.getArg(first_tile_parameter);
  Value* last = run.getArg(last_tile_parameter);
  Value* width = count(0);
  Value* height = count(1);
  std::array<Value*, 3> tile{};
  BasicBlock* next_tile = BasicBlock::Create(run.getContext(), "tile.end", &run);
  const auto emit_row = [&](Value* begin, Value* end) {
    keep_rolled(*emit_loop(builder, begin, end, 1, [&](Value* column) {
      tile[axes[0]] = column;
      for (unsigned axis = 0; axis < 3 && !job.by_group; ++axis)
        tile[axis] = builder.CreateNUWMul(tile[axis], builder.getInt64(job.tile(axis)));
      builder.CreateBr(body);
      builder.SetInsertPoint(next_tile);
    }));
  };
  if (kernel.table.dimensions == 1) {
    tile[1] = tile[2] = builder.getInt64(0);
    emit_row(first, last);
  } else {
    Value* first_row = builder.CreateUDiv(first, width);
    Value* end_row = builder.CreateUDiv(
        builder.CreateAdd(last, builder.CreateSub(width, builder.getInt64(1))), width);
    keep_rolled(*emit_loop(builder, first_row, end_row, 1, [&](Value* row) {
      const bool is_flat = kernel.table.dimensions == 2;
      tile[axes[1]] = is_flat ? row : builder.CreateURem(row, height);
      tile[axes[2]] = is_flat ? builder.getInt64(0) : builder.CreateUDiv(row, height);
      Value* start = builder.CreateMul(row, width);
      Value* begin = builder.CreateBinaryIntrinsic(Intrinsic::usub_sat, first, start);
      emit_row(begin, builder.CreateBinaryIntrinsic(Intrinsic::umin, builder.CreateSub(last, start),
                                                    width));
    }));
  }
  finish_streaming(builder);
  builder.CreateRetVoid();

  for (Instruction* instruction : work) {
    if (isa<ReturnInst>(instruction)) {
      BranchInst::Create(next_tile, instruction->getIterator());
    } else if (codegen::called_builtin(*instruction)) {
      instruction->replaceAllUsesWith(tile[axis_of(*instruction)]);
    } else {
      continue;
    }
    instruction->eraseFromParent();
  }
}

}  // namespace falx::cpu

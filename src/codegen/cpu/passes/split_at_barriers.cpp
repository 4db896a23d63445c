#include "codegen/cpu/passes/split_at_barriers.hpp"

#include "codegen/cpu/analysis/shapes.hpp"
#include "codegen/cpu/markers.hpp"
#include "codegen/cpu/passes/loops.hpp"
#include "codegen/cpu/passes/recompute.hpp"
#include "codegen/cpu/vectors.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

namespace falx::cpu {
using namespace llvm;
using codegen::Builtin;
namespace {

constexpr unsigned max_recomputed_instructions = 10;
constexpr std::uint64_t max_stack_variable_bytes = 4096;

struct Region {
  BasicBlock* start = nullptr;         ///< In the kernel for one chunk.
  SmallVector<Instruction*> crossing;  ///< The values that are live there.
  BasicBlock* group_start = nullptr;   ///< In the kernel for the group.
};

/// A value that crosses a barrier.
struct Crossing {
  bool is_uniform = false;
  bool is_recomputed = false;
  AllocaInst* variable = nullptr;  ///< Holds it inside a region.
  AllocaInst* incoming = nullptr;  ///< Of a uniform value: what each chunk starts a region with,
  AllocaInst* outgoing = nullptr;  ///< and what the last one leaves.
  std::uint64_t slots = 0;         ///< Of a saved value: where in private memory.
};

class Splitter {
public:
  Splitter(codegen::Kernel& kernel, Job& job)
      : function_{kernel.entry()},
        job_{job},
        data_{function_.getDataLayout()},
        builder_{function_.getContext()},
        barriers_{calls_to(*kernel.module, Builtin::group_barrier)} {
    // The lowest region runs first, so no chunk passes a barrier while another has only yielded.
    partition(barriers_, [](const CallInst* barrier) {
      const auto* scope = dyn_cast<ConstantInt>(barrier->getArgOperand(0));
      return scope && scope->getSExtValue() == yield_scope;
    });
  }

  void move_private_variables() {
    BasicBlock& entry = function_.getEntryBlock();
    for (Instruction& instruction : make_early_inc_range(entry)) {
      auto* variable = dyn_cast<AllocaInst>(&instruction);
      if (!variable || !variable->hasMetadata(private_variable)) continue;
      const std::uint64_t bytes = alignTo(size_of(*variable), variable->getAlign());
      if (barriers_.empty() && bytes <= max_stack_variable_bytes) continue;
      builder_.SetInsertPoint(variable);
      const bool shared = barriers_.empty();
      const std::uint64_t offset =
          job_.reserve(bytes * (shared ? 1 : max_chunks()), variable->getAlign());
      variable->replaceAllUsesWith(
          slot(offset, bytes, shared ? builder_.getInt32(0) : create_chunk_number(builder_)));
      variable->eraseFromParent();
    }
  }

  void split() {
    make_schedulable(function_);
    regions_.push_back({.start = &function_.getEntryBlock()});
    for (CallInst* barrier : barriers_) {
      BasicBlock* after = SplitBlock(barrier->getParent(), barrier->getNextNode());
      region_starting_[after] = regions_.size();
      regions_.push_back({.start = after});
    }
    if (!barriers_.empty()) find_crossing_values();
    for (CallInst* barrier : barriers_) barrier->eraseFromParent();

    entry_ = &new_entry_block(function_);
    for (Region& region : regions_) region.group_start = new_block("region");
    finished_ = new_block("finished");
    ReturnInst::Create(function_.getContext(), finished_);
    BranchInst::Create(regions_[0].group_start, entry_);
    next_region_ = variable(builder_.getInt32Ty());
    if (!in_step_) states_ = job_.reserve(4 * max_chunks(), Align{4});
    give_homes();
    for (unsigned number = 0; number < regions_.size(); ++number) emit_region(number);
    removeUnreachableBlocks(function_);
  }

private:
  BasicBlock* new_block(const Twine& name) {
    return BasicBlock::Create(function_.getContext(), name, &function_);
  }
  AllocaInst* variable(Type* type) {
    return IRBuilder<>{entry_, entry_->begin()}.CreateAlloca(type);
  }
  Value* read(AllocaInst* from) { return builder_.CreateLoad(from->getAllocatedType(), from); }

  unsigned largest_extent(unsigned axis) const {
    if (!job_.by_group) return job_.tile(axis);
    return job_.group[axis] != 0 ? job_.group[axis] : max_group_size;
  }

  std::uint64_t max_chunks() const {
    std::uint64_t chunks = 1;
    for (unsigned axis = 0; axis < 3; ++axis)
      chunks *= divideCeil(largest_extent(axis), job_.layout.extent(axis));
    return chunks;
  }

  Value* slot(std::uint64_t offset, std::uint64_t bytes, Value* chunk) {
    Value* first = builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(),
                                                       function_.getArg(private_parameter), offset);
    return builder_.CreateInBoundsGEP(ArrayType::get(builder_.getInt8Ty(), bytes), first, chunk);
  }
  Align alignment(Type* type) const { return std::min(data_.getABITypeAlign(type), Align{64}); }
  /// Without mask registers, a mask is slow to unpack from bits.
  Type* slot_type(const Instruction* value) const {
    Type* type = value->getType();
    return is_mask(*value) && !job_.target.has_mask_registers() ? type->getWithNewBitWidth(32)
                                                                : type;
  }
  Value* slot_of(Instruction* value, Value* chunk) {
    return slot(crossings_[value].slots, data_.getTypeAllocSize(slot_type(value)), chunk);
  }
  Value* load_slot(Instruction* value) {
    Type* type = slot_type(value);
    Value* saved = builder_.CreateAlignedLoad(type, slot_of(value, create_chunk_number(builder_)),
                                              alignment(type));
    return type == value->getType() ? saved : builder_.CreateIsNeg(saved);
  }

  void find_crossing_values() {
    const Shapes shapes = Shapes::across_group(function_);
    in_step_ = all_of(barriers_, [&](CallInst* barrier) {
      return shapes.schedule().is_convergent(barrier->getParent());
    });
    for (BasicBlock& block : function_)
      for (Instruction& value : block) {
        if (isa<AllocaInst>(value)) continue;
        for (BasicBlock* live : blocks_entered_by(value)) {
          const unsigned region = region_starting_.lookup(live);
          if (region == 0) continue;
          regions_[region].crossing.push_back(&value);
          Crossing& crossing = crossings_[&value];
          crossing.is_uniform = in_step_ && shapes.of(&value).is_uniform();
          crossing.is_recomputed =
              !crossing.is_uniform && can_recompute(value, max_recomputed_instructions);
        }
      }
  }

  /// The blocks at whose start the value is live.
  static SmallSetVector<BasicBlock*, 8> blocks_entered_by(Instruction& value) {
    SmallSetVector<BasicBlock*, 8> entered;
    SmallVector<BasicBlock*> pending;
    for (const Use& use : value.uses()) pending.push_back(block_of(use));
    while (!pending.empty()) {
      BasicBlock* block = pending.pop_back_val();
      if (block != value.getParent() && entered.insert(block))
        append_range(pending, predecessors(block));
    }
    return entered;
  }

  static BasicBlock* block_of(const Use& use) {
    const auto* phi = dyn_cast<PHINode>(use.getUser());
    return phi ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent();
  }

  /// Routes each crossing value through a variable, which each region fills as it starts.
  void give_homes() {
    for (auto& [value, crossing] : crossings_) {
      Type* type = value->getType();
      crossing.variable = variable(type);
      if (crossing.is_uniform) {
        crossing.incoming = variable(type);
        crossing.outgoing = variable(type);
      } else if (!crossing.is_recomputed) {
        Type* saved = slot_type(value);
        crossing.slots =
            job_.reserve(data_.getTypeAllocSize(saved) * max_chunks(), alignment(saved));
      }
    }
    for (const Region& region : drop_begin(regions_)) restore(region);
    for (auto& [value, crossing] : crossings_) {
      DenseMap<BasicBlock*, Value*> at_end;
      for (Use& use : make_early_inc_range(value->uses())) {
        BasicBlock* block = block_of(use);
        if (block == value->getParent()) continue;
        const bool by_phi = isa<PHINode>(use.getUser());
        builder_.SetInsertPoint(by_phi ? block->getTerminator() : cast<Instruction>(use.getUser()));
        use = by_phi ? at_end.try_emplace(block, read(crossing.variable)).first->second
                     : read(crossing.variable);
      }
      builder_.SetInsertPoint(isa<PHINode>(value) ? value->getParent()->getFirstInsertionPt()
                                                  : std::next(value->getIterator()));
      builder_.CreateStore(value, crossing.variable);
    }
  }

  void restore(const Region& region) {
    builder_.SetInsertPoint(region.start, region.start->begin());
    DenseMap<Value*, Value*> recomputed;
    for (Instruction* value : region.crossing) {
      const Crossing& crossing = crossings_[value];
      Value* restored = crossing.is_uniform      ? read(crossing.incoming)
                        : crossing.is_recomputed ? recompute(builder_, value, recomputed)
                                                 : load_slot(value);
      builder_.CreateStore(restored, crossing.variable);
    }
  }

  /// What one chunk is, in the loops over a group.
  struct Position {
    std::array<Value*, 3> first_id{};
    Value* number = nullptr;
  };

  void emit_region(unsigned number) {
    SmallSetVector<BasicBlock*, 16> blocks;
    SmallSetVector<unsigned, 4> exits;
    blocks.insert(regions_[number].start);
    for (unsigned next = 0; next < blocks.size(); ++next)
      for (BasicBlock* successor : successors(blocks[next])) {
        if (const unsigned exit = region_starting_.lookup(successor)) {
          exits.insert(exit);
        } else {
          blocks.insert(successor);
        }
      }

    builder_.SetInsertPoint(regions_[number].group_start);
    builder_.CreateStore(done(), next_region_);
    Position position{.number = builder_.getInt32(0)};
    emit_chunk_loops(3, position, [&] { emit_chunk(number, blocks, position); });

    for (const auto& [value, crossing] : crossings_)
      if (crossing.is_uniform && blocks.contains(value->getParent()))
        builder_.CreateStore(read(crossing.outgoing), crossing.incoming);
    SwitchInst* onwards = builder_.CreateSwitch(read(next_region_), finished_);
    for (unsigned other = 1; other < regions_.size(); ++other)
      if (!in_step_ || exits.contains(other))
        onwards->addCase(builder_.getInt32(other), regions_[other].group_start);
  }

  void emit_chunk_loops(unsigned axes, Position& position, function_ref<void()> body) {
    if (axes == 0) return body();
    const unsigned axis = axes - 1;
    const unsigned step = job_.layout.extent(axis);
    Value* extent =
        job_.by_group ? job_.extent(builder_, axis) : builder_.getInt64(job_.tile(axis));
    Value* steps = builder_.CreateUDiv(builder_.CreateAdd(extent, builder_.getInt64(step - 1)),
                                       builder_.getInt64(step));
    Value* before =
        builder_.CreateNUWMul(position.number, builder_.CreateTrunc(steps, builder_.getInt32Ty()));
    emit_loop(builder_, builder_.getInt64(0), steps, 1, [&](Value* index) {
      position.first_id[axis] = builder_.CreateMul(index, builder_.getInt64(step), "", true, true);
      position.number = builder_.CreateAdd(
          before, builder_.CreateTrunc(index, builder_.getInt32Ty()), "", true, true);
      emit_chunk_loops(axis, position, body);
    });
  }

  ConstantInt* done() { return builder_.getInt32(regions_.size()); }

  void emit_chunk(unsigned number, const SmallSetVector<BasicBlock*, 16>& blocks,
                  const Position& position) {
    ValueToValueMapTy copies;
    SmallVector<BasicBlock*> copied;
    for (BasicBlock* block : blocks) {
      copies[block] = copied.emplace_back(CloneBasicBlock(block, copies, "", &function_));
      for (PHINode& phi : copied.back()->phis())
        phi.removeIncomingValueIf(
            [&](unsigned edge) { return !blocks.contains(phi.getIncomingBlock(edge)); }, false);
    }
    remapInstructionsInBlocks(copied, copies);

    BasicBlock* after = new_block("chunk.end");
    Value* state = in_step_ ? nullptr : slot(states_, 4, position.number);
    if (in_step_ || number == 0) {
      builder_.CreateBr(copied.front());
    } else {
      Value* own = builder_.CreateLoad(builder_.getInt32Ty(), state);
      builder_.CreateCondBr(builder_.CreateICmpEQ(own, builder_.getInt32(number)), copied.front(),
                            after);
    }

    for (auto [original, copy] : zip(blocks, copied)) {
      bind_ids(*copy, position);
      const unsigned exit = region_starting_.lookup(original->getSingleSuccessor());
      if (exit == 0 && !succ_empty(original)) continue;
      copy->getTerminator()->eraseFromParent();
      builder_.SetInsertPoint(copy);
      for (Instruction* value : regions_[exit].crossing)
        if (blocks.contains(value->getParent())) save(value, position);
      builder_.CreateStore(exit != 0 ? builder_.getInt32(exit) : done(),
                           in_step_ ? next_region_ : state);
      builder_.CreateBr(after);
    }

    builder_.SetInsertPoint(after);
    if (in_step_) return;
    Value* own = builder_.CreateLoad(builder_.getInt32Ty(), state);
    builder_.CreateStore(builder_.CreateBinaryIntrinsic(Intrinsic::umin, own, read(next_region_)),
                         next_region_);
  }

  void save(Instruction* value, const Position& position) {
    const Crossing& crossing = crossings_[value];
    if (crossing.is_recomputed) return;
    Value* current = read(crossing.variable);
    Type* type = crossing.is_uniform ? value->getType() : slot_type(value);
    builder_.CreateAlignedStore(
        builder_.CreateSExt(current, type),
        crossing.is_uniform ? crossing.outgoing : slot_of(value, position.number), alignment(type));
  }

  static void bind_ids(BasicBlock& block, const Position& position) {
    for (Instruction& instruction : make_early_inc_range(block)) {
      const auto builtin = codegen::called_builtin(instruction);
      if (builtin == Builtin::global_id) {
        // So far the id of the chunk's first work-item, and from here on that of the tile's.
        Value* own = IRBuilder<>{instruction.getNextNode()}.CreateNUWAdd(
            &instruction, position.first_id[axis_of(instruction)]);
        instruction.replaceUsesWithIf(own, [&](const Use& use) { return use.getUser() != own; });
      }
      if (builtin != Builtin::local_id && builtin != Builtin::sub_group_id) continue;
      instruction.replaceAllUsesWith(
          builtin == Builtin::local_id ? position.first_id[axis_of(instruction)] : position.number);
      instruction.eraseFromParent();
    }
  }

  Function& function_;
  Job& job_;
  const DataLayout& data_;
  IRBuilder<> builder_;
  SmallVector<CallInst*> barriers_;
  SmallVector<Region> regions_;
  DenseMap<const BasicBlock*, unsigned> region_starting_;  ///< All but the first.
  MapVector<Instruction*, Crossing> crossings_;
  bool in_step_ = true;  ///< All chunks always reach the same barrier.
  std::uint64_t states_ = 0;
  BasicBlock* entry_ = nullptr;
  BasicBlock* finished_ = nullptr;
  AllocaInst* next_region_ = nullptr;
};

}  // namespace

void split_at_barriers(codegen::Kernel& kernel, Job& job) {
  removeUnreachableBlocks(kernel.entry());
  // Memory may hold another type after a barrier, and nothing will be left to keep the two apart.
  if (job.by_group)
    for (Instruction& access : instructions(kernel.entry()))
      access.setMetadata(LLVMContext::MD_tbaa, nullptr);
  Splitter splitter{kernel, job};
  splitter.move_private_variables();
  if (job.by_group || job.chunks_per_tile > 1) splitter.split();
}

}  // namespace falx::cpu

#include "codegen/ptx/access_pattern.hpp"
#include "codegen/ptx/passes.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace falx::ptx {
using namespace llvm;
namespace {

constexpr unsigned word_bytes = 4;
constexpr std::int64_t largest_record = 64;
/// More would leave a multiprocessor with fewer blocks.
constexpr unsigned most_staging_bytes = 32 << 10;

/// Stores at constant offsets from one address, with no other access between them.
struct Record {
  Value* start = nullptr;
  SmallVector<std::pair<StoreInst*, std::int64_t>> fields;
  std::uint32_t stored_words = 0;  ///< A bit for each.

  unsigned words() const { return popcount(stored_words); }
  /// An odd number keeps the threads of a warp to different banks.
  unsigned staged_words() const { return words() | 1; }
};

/// The bits of the words that a store covers; 0 if it is no field of a record.
std::uint32_t words_of(const StoreInst& store, std::int64_t offset) {
  const std::int64_t bytes =
      store.getDataLayout().getTypeStoreSize(store.getValueOperand()->getType());
  if (!store.isSimple() || store.getAlign() < word_bytes || (offset | bytes) % word_bytes != 0 ||
      offset < 0 || offset + bytes > largest_record)
    return 0;
  return maskTrailingOnes<std::uint32_t>(bytes / word_bytes) << offset / word_bytes;
}

/// Whether neighbours fill an array with it, in three accesses each or more.
bool is_worth_staging(const Record& record) {
  if (!isMask_32(record.stored_words) ||
      getUnderlyingObject(record.start)->getType()->getPointerAddressSpace() != global_space)
    return false;
  const unsigned bytes = record.words() * word_bytes;
  const auto stride = stride_of(*record.start, record.fields[0].first->getDataLayout());
  if (!stride || stride->bytes != bytes) return false;
  std::uint64_t widest = stride->alignment.value();
  for (const auto& [store, offset] : record.fields)
    if (offset == 0) widest = std::max(widest, store->getAlign().value());
  return bytes / std::min<std::uint64_t>(widest, codegen::wide_access_bytes) >= 3;
}

bool may_see_stores(const Instruction& instruction) {
  const auto* load = dyn_cast<LoadInst>(&instruction);
  if (load && (load->hasMetadata(LLVMContext::MD_invariant_load) ||
               isa<Argument>(getUnderlyingObject(load->getPointerOperand()))))
    return false;
  return instruction.mayReadOrWriteMemory() || instruction.isTerminator();
}

std::vector<Record> find_records(Function& function) {
  std::vector<Record> found;
  Record record;
  for (Instruction& instruction : instructions(function)) {
    if (!may_see_stores(instruction)) continue;
    auto* store = dyn_cast<StoreInst>(&instruction);
    std::int64_t offset = 0;
    Value* start = store ? GetPointerBaseWithConstantOffset(store->getPointerOperand(), offset,
                                                            function.getDataLayout())
                         : nullptr;
    const std::uint32_t words = store ? words_of(*store, offset) : 0;
    if (words == 0 || start != record.start) {
      if (is_worth_staging(record)) found.push_back(record);
      record = {.start = start, .fields = {}};
    }
    if (words == 0) continue;
    record.fields.emplace_back(store, offset);
    record.stored_words |= words;
  }
  return found;
}

class Stager {
public:
  Stager(const Record& record, const Job& job)
      : record_{record}, job_{job}, builder_{record.fields[0].first} {}

  void run() {
    Value* thread = builder_.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_tid_x, {});
    Value* own_stage = stage_of(thread);
    for (const auto& [store, offset] : record_.fields) {
      store->setOperand(StoreInst::getPointerOperandIndex(),
                        builder_.CreatePtrAdd(own_stage, builder_.getInt32(offset)));
      store->setAlignment(Align{word_bytes});
      store->setAAMetadata(AAMDNodes{});
    }

    builder_.SetInsertPoint(record_.fields.back().first->getNextNode());
    Value* lane = builder_.CreateAnd(thread, warp_size - 1);
    Value* own = builder_.CreateAddrSpaceCast(record_.start, builder_.getPtrTy(global_space));
    Value* first = word_at(own, builder_.CreateNeg(times(lane, record_.words())));
    Instruction* together = nullptr;
    Instruction* alone = nullptr;
    Value* agreed = whole_warp_agrees_on(first);
    SplitBlockAndInsertIfThenElse(agreed, builder_.GetInsertPoint(), &together, &alone);

    builder_.SetInsertPoint(together);
    copy_together(first, stage_of(builder_.CreateSub(thread, lane)), lane);
    builder_.SetInsertPoint(alone);
    for (unsigned word = 0; word < record_.words(); ++word)
      copy(word_at(own, builder_.getInt32(word)), word_at(own_stage, builder_.getInt32(word)));
  }

private:
  Value* times(Value* number, unsigned factor) {
    return builder_.CreateMul(number, builder_.getInt32(factor));
  }

  Value* word_at(Value* start, Value* index) {
    return builder_.CreateGEP(builder_.getInt32Ty(), start, index);
  }

  Value* stage_of(Value* thread) {
    Value* start =
        word_at(job_.shared_memory, builder_.getInt32(job_.blocks.staging_bytes / word_bytes));
    return word_at(start, times(thread, record_.staged_words()));
  }

  void copy(Value* to, Value* from) {
    builder_.CreateStore(builder_.CreateLoad(builder_.getInt32Ty(), from), to);
  }

  Value* whole_warp_agrees_on(Value* address) {
    Value* present = builder_.CreateIntrinsic(Intrinsic::nvvm_activemask, {});
    Value* alike = builder_.CreateIntrinsic(
        Intrinsic::nvvm_match_any_sync_i64,
        {present, builder_.CreatePtrToInt(address, builder_.getInt64Ty())});
    return builder_.CreateICmpEQ(alike, builder_.getInt32(~0U));
  }

  /// The barriers order these stores with the accesses of the threads that they stand in for.
  void copy_together(Value* first, Value* warps_stage, Value* lane) {
    builder_.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, builder_.getInt32(~0U));
    for (unsigned round = 0; round < record_.words(); ++round) {
      Value* word = builder_.CreateAdd(lane, builder_.getInt32(round * warp_size));
      Value* padding = times(builder_.CreateUDiv(word, builder_.getInt32(record_.words())),
                             record_.staged_words() - record_.words());
      Value* from = word_at(warps_stage, builder_.CreateAdd(word, padding));
      copy(word_at(first, word), from);
    }
    builder_.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, builder_.getInt32(~0U));
  }

  const Record& record_;
  const Job& job_;
  IRBuilder<> builder_;
};

}  // namespace

void coalesce_stores(codegen::Kernel& kernel, Job& job) {
  if (job.by_group || !job.knows_group() || job.variant.group[0] % warp_size != 0 ||
      job.forced_merge || (kernel.table.needs & needs_concurrency) != 0)
    return;
  // Each has room of its own, since threads can be at different ones at once.
  for (const Record& record : find_records(kernel.entry())) {
    const unsigned bytes = record.staged_words() * word_bytes * job.group_items();
    if (job.blocks.staging_bytes + bytes > most_staging_bytes) continue;
    Stager{record, job}.run();
    job.blocks.staging_bytes += bytes;
  }
}

}  // namespace falx::ptx

#include "codegen/cpu/vectorizer/memory.hpp"

#include "codegen/cpu/markers.hpp"
#include "codegen/cpu/passes/stream_stores.hpp"
#include "codegen/cpu/vectorizer/addresses.hpp"
#include "codegen/cpu/vectorizer/lanes.hpp"
#include "codegen/cpu/vectorizer/windows.hpp"
#include "codegen/cpu/vectors.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Module.h>

namespace falx::cpu {
using namespace llvm;
namespace {

using Results = Chunk::Results;

constexpr std::int64_t prefetch_distance = 1024;
constexpr std::int64_t line_bytes = 64;

class GroupEmitter {
public:
  GroupEmitter(Chunk& chunk, const AccessGroup& group, unsigned row)
      : chunk_{chunk},
        builder_{chunk.builder},
        group_{group},
        row_{row},
        lanes_{chunk.layout.lanes},
        leader_{*group.leader().access},
        element_{getLoadStoreType(&leader_)},
        offset_{-std::int64_t{group.leader().field} * group.element_bytes},
        mask_{chunk.mask(leader_, row)} {}

  void emit() {
    const Results results = by_shape();
    for (auto [member, result] : zip(group_.members, results))
      chunk_.define(member.access, row_,
                    {.vector = builder_.CreateBitOrPointerCast(
                         result, chunk_.widen(member.access->getType()))});
  }

private:
  Results by_shape() {
    // Fields of different types travel together as integers.
    if (group_.members.size() > 1 && any_of(group_.members, [&](const auto& member) {
          return getLoadStoreType(member.access) != element_;
        }))
      element_ = builder_.getIntNTy(8 * group_.element_bytes);

    Value* pointer = group_.pointer();
    const Shape shape = chunk_.shapes.of(pointer);
    if (!group_.moves_whole_vectors(shape, chunk_.target))
      return out_of_line([&] { return scattered(); });
    Addresses::Linearity linearity{};
    if (shape.has_base()) {
      linearity = {chunk_.guard(pointer, row_), moved(chunk_.base(pointer, row_), offset_)};
    } else {
      linearity = addresses().test_linearity(chunk_, mask_);
    }
    return chunk_.either(
        linearity.holds, [&] { return dense(linearity.first, shape.stride); },
        [&] {
          return out_of_line(
              [&] { return group_.is_store() ? store_records() : field_by_field(); });
        });
  }

  Addresses addresses(unsigned field = 0) {
    return Addresses::of(chunk_, group_.pointer(), offset_ + field * group_.element_bytes, row_);
  }
  Value* moved(Value* pointer, std::int64_t bytes) {
    return bytes ? builder_.CreatePtrAdd(pointer, builder_.getInt64(bytes)) : pointer;
  }
  Align alignment() const {
    return std::min(getLoadStoreAlignment(&leader_), Align{group_.element_bytes});
  }
  Value* stored(const AccessGroup::Member& member) {
    return builder_.CreateBitOrPointerCast(chunk_.vector(member.access->getOperand(0), row_),
                                           chunk_.widen(element_));
  }
  template <typename Access>
  Access* tagged(Access* access) const {
    if (group_.members.size() == 1) access->copyMetadata(leader_, LLVMContext::MD_tbaa);
    return access;
  }

  Results dense(Value* first, std::int64_t stride) {
    if (stride == 0) {
      if (chunk_.layout.rows > 1)
        first = builder_.CreateSelect(chunk_.any(mask_), first, harmless_address(chunk_));
      return Results(group_.members.size(),
                     chunk_.splat(builder_.CreateAlignedLoad(element_, first, alignment())));
    }
    // Without masked accesses, only a whole vector can be moved at once.
    const unsigned period = std::abs(stride) / group_.element_bytes;
    const bool has_masks = chunk_.target.has_masked_access(group_.element_bytes);
    const auto with = [&](Value* mask) {
      if (stride > 0) return records(first, period, mask);
      return reversed(moved(first, stride * (lanes_ - 1)), mask);
    };
    const bool masks_are_free =
        chunk_.target.has_mask_registers() || (has_masks && !group_.is_store());
    if (masks_are_free) return with(mask_);
    return chunk_.either(
        chunk_.all(mask_), [&] { return with(Constant::getAllOnesValue(mask_->getType())); },
        [&] { return has_masks ? with(mask_) : field_by_field(); });
  }

  Results reversed(Value* lowest, Value* mask) {
    if (!Chunk::is_full(mask)) mask = builder_.CreateVectorReverse(mask);
    if (!group_.is_store())
      return Results(group_.members.size(), builder_.CreateVectorReverse(load(lowest, mask)));
    store(builder_.CreateVectorReverse(stored(group_.leader())), lowest, mask);
    return {};
  }

  /// Each lane has a record of `period` elements, and the records follow one another.
  Results records(Value* first, unsigned period, Value* mask) {
    // A full load may read the gaps between records, but not past the last.
    SmallVector<int> picks;
    for (unsigned lane = 0; lane < lanes_; ++lane)
      for (unsigned field = 0; field < period; ++field) {
        const bool between = Chunk::is_full(mask) && lane + 1 < lanes_;
        const bool wanted =
            group_.is_store() ? group_.has_field(field) : field < group_.fields || between;
        picks.push_back(static_cast<int>(wanted ? lane : lanes_));
      }
    Value* wide_mask = period == 1 ? mask
                                   : builder_.CreateShuffleVector(
                                         mask, Constant::getNullValue(mask->getType()), picks);
    if (!group_.is_store()) return split(load(first, wide_mask), period);
    store(interleaved(period), first, wide_mask);
    return {};
  }

  /// Puts the members' values into records of `period` elements.
  Value* interleaved(unsigned period) {
    SmallVector<Value*> fields(period, PoisonValue::get(chunk_.widen(element_)));
    for (const auto& member : group_.members) fields[member.field] = stored(member);
    if (period == 1) return fields[0];
    return builder_.CreateShuffleVector(concatenateVectors(builder_, fields),
                                        createInterleaveMask(lanes_, period));
  }

  /// Takes the members' fields out of records of `period` elements.
  Results split(Value* records, unsigned period) {
    Results results;
    for (const auto& member : group_.members)
      results.push_back(field_of(records, period, member.field));
    return results;
  }

  Value* field_of(Value* records, unsigned period, unsigned field) {
    if (period == 1) return records;
    if (!isPowerOf2_32(period))
      return builder_.CreateShuffleVector(records, createStrideMask(field, period, lanes_));
    // Halving by pairs of registers gives steps that the fields share, which LLVM would not find.
    const unsigned width = std::min(lanes_, chunk_.target.register_bytes / group_.element_bytes);
    SmallVector<Value*> parts;
    for (unsigned first = 0; first < lanes_ * period; first += width)
      parts.push_back(slice(builder_, records, first, width));
    for (unsigned bit = 0; (1U << bit) < period; ++bit) {
      const auto half = createStrideMask(field >> bit & 1, 2, width);
      for (unsigned pair = 0; pair < parts.size() / 2; ++pair)
        parts[pair] = builder_.CreateShuffleVector(parts[2 * pair], parts[(2 * pair) + 1], half);
      parts.truncate(parts.size() / 2);
    }
    return concatenate(builder_, parts);
  }

  Value* load(Value* pointer, Value* mask) {
    Type* type = mask->getType()->getWithNewType(element_);
    if (Chunk::is_full(mask)) return tagged(builder_.CreateAlignedLoad(type, pointer, alignment()));
    if (!is_owned_memory(group_.pointer())) prefetch_after(pointer, type);
    return tagged(
        builder_.CreateMaskedLoad(type, pointer, alignment(), mask, Constant::getNullValue(type)));
  }

  /// The hardware's prefetcher does not follow masked loads.
  void prefetch_after(Value* pointer, Type* loaded) {
    const std::int64_t bytes =
        std::int64_t{cast<FixedVectorType>(loaded)->getNumElements()} * group_.element_bytes;
    for (std::int64_t line = 0; line < bytes; line += line_bytes)
      builder_.CreateIntrinsic(builder_.getVoidTy(), Intrinsic::prefetch,
                               {moved(pointer, prefetch_distance + line), builder_.getInt32(0),
                                builder_.getInt32(3), builder_.getInt32(1)});
  }

  void store(Value* value, Value* pointer, Value* mask) {
    if (!Chunk::is_full(mask)) {
      tagged(builder_.CreateMaskedStore(value, pointer, alignment(), mask));
      return;
    }
    const auto cached = [&] {
      tagged(builder_.CreateAlignedStore(value, pointer, alignment()));
      return Results{};
    };
    const auto streamed = [&] {
      tagged(builder_.CreateAlignedStore(value, pointer, Align{line_bytes}))
          ->setMetadata(
              LLVMContext::MD_nontemporal,
              MDNode::get(leader_.getContext(), ConstantAsMetadata::get(builder_.getInt32(1))));
      return Results{};
    };
    chunk_.either(streams_whole_lines(value, pointer), streamed, cached);
  }

  Value* streams_whole_lines(Value* value, Value* pointer) {
    const std::uint64_t bytes = leader_.getDataLayout().getTypeStoreSize(value->getType());
    if (!may_stream(leader_) || bytes % line_bytes != 0) return builder_.getFalse();
    Value* address = builder_.CreatePtrToInt(pointer, builder_.getInt64Ty());
    return builder_.CreateIsNull(builder_.CreateAnd(address, line_bytes - 1));
  }

  Results scattered() {
    if (group_.is_store()) return store_records();
    const bool gathers =
        group_.members.size() == 1 && chunk_.target.has_gather(group_.element_bytes);
    return gathers ? field_by_field() : record_by_record();
  }

  /// Where each lane's record is. An inactive lane gets memory that it may touch.
  SmallVector<Value*> lane_addresses() {
    const Shape shape = chunk_.shapes.of(group_.pointer());
    SmallVector<Value*> own;
    if (shape.kind == Shape::linear && Chunk::is_full(mask_)) {
      for (unsigned lane = 0; lane < lanes_; ++lane)
        own.push_back(moved(chunk_.base(group_.pointer(), row_), offset_ + lane * shape.stride));
      return own;
    }
    const Addresses all = addresses();
    if (Chunk::is_full(mask_) && chunk_.target.isa != Isa::avx512) {
      for (unsigned lane = 0; lane < lanes_; ++lane)
        own.push_back(all.at(chunk_, builder_.CreateExtractElement(all.index, lane)));
      return own;
    }
    Value* pointers =
        chunk_.blend(mask_, all.at(chunk_, all.index), chunk_.splat(harmless_address(chunk_)));
    for (unsigned lane = 0; lane < lanes_; ++lane)
      own.push_back(builder_.CreateExtractElement(pointers, lane));
    return own;
  }

  /// One small load for each lane's record, then a transposition. Only AVX-512 shuffles freely
  /// across 16 bytes, so elsewhere a longer record is read in pieces.
  Results record_by_record() {
    const unsigned piece =
        chunk_.target.isa == Isa::avx512 ? group_.fields : 16 / group_.element_bytes;
    const SmallVector<Value*> own = lane_addresses();
    Results results(group_.members.size());
    for (unsigned first = 0; first < group_.fields; first += piece) {
      const unsigned count = std::min(piece, group_.fields - first);
      const unsigned period = PowerOf2Ceil(count);
      SmallVector<Value*> parts;
      for (Value* record : own)
        parts.push_back(builder_.CreateShuffleVector(
            builder_.CreateAlignedLoad(FixedVectorType::get(element_, count),
                                       moved(record, std::int64_t{first} * group_.element_bytes),
                                       alignment()),
            createSequentialMask(0, count, period - count)));
      Value* records = concatenate(builder_, parts);
      for (auto [member, result] : zip(group_.members, results))
        if (member.field >= first && member.field < first + count)
          result = field_of(records, period, member.field - first);
    }
    return results;
  }

  /// Before AVX-512, and with no lane or field left out, each record is one small store.
  Results store_records() {
    if (chunk_.target.isa == Isa::avx512 || group_.has_holes() || !Chunk::is_full(mask_))
      return field_by_field();
    Value* records = interleaved(group_.fields);
    for (auto [lane, record] : enumerate(lane_addresses()))
      builder_.CreateAlignedStore(slice(builder_, records, lane * group_.fields, group_.fields),
                                  record, alignment());
    return {};
  }

  /// Goes through windows where they fit, and else does `otherwise`.
  Results out_of_line(function_ref<Results()> otherwise) {
    const bool leaves_gaps = group_.is_store() && group_.has_holes();
    if (leaves_gaps || !suggests_windows(group_.pointer(), chunk_.shapes)) return otherwise();
    const Addresses all = addresses();
    if (!Windows::are_possible(chunk_, all, element_, group_.fields)) return otherwise();
    const Windows windows{chunk_, all, element_, group_.fields, mask_};
    const auto through_windows = [&]() -> Results {
      if (!group_.is_store()) return split(windows.load(alignment()), group_.fields);
      windows.store(interleaved(group_.fields), alignment());
      return {};
    };
    return chunk_.either(group_.is_store() ? windows.can_store() : windows.can_load(),
                         through_windows, otherwise);
  }

  Results field_by_field() {
    Results results;
    for (const auto& member : group_.members) {
      const Addresses all = addresses(member.field);
      if (group_.is_store()) {
        scatter(stored(member), all);
      } else {
        results.push_back(gather(all));
      }
    }
    return results;
  }

  Value* gather(const Addresses& all) {
    Type* type = chunk_.widen(element_);
    if (chunk_.target.has_gather(group_.element_bytes))
      return tagged(builder_.CreateMaskedGather(type, all.at(chunk_, all.index), alignment(), mask_,
                                                Constant::getNullValue(type)));
    return for_each_lane(chunk_, mask_, all.index, [&](ArrayRef<Value*> own) {
      return tagged(builder_.CreateAlignedLoad(element_, all.at(chunk_, own[0]), alignment()));
    });
  }

  void scatter(Value* value, const Addresses& all) {
    if (chunk_.target.has_scatter(group_.element_bytes)) {
      tagged(builder_.CreateMaskedScatter(value, all.at(chunk_, all.index), alignment(), mask_));
      return;
    }
    for_each_lane(chunk_, mask_, {value, all.index}, [&](ArrayRef<Value*> own) {
      return tagged(builder_.CreateAlignedStore(own[0], all.at(chunk_, own[1]), alignment()));
    });
  }

  Chunk& chunk_;
  IRBuilderBase& builder_;
  const AccessGroup& group_;
  unsigned row_;
  unsigned lanes_;
  Instruction& leader_;
  Type* element_;
  std::int64_t offset_;  ///< From the leader's address to field 0.
  Value* mask_;
};

}  // namespace

void emit_access_group(Chunk& chunk, const AccessGroup& group, unsigned row) {
  GroupEmitter{chunk, group, row}.emit();
}

void emit_store_to_uniform(Chunk& chunk, StoreInst& store, unsigned row) {
  IRBuilderBase& builder = chunk.builder;
  Value* mask = chunk.mask(store, row);
  Value* value = store.getValueOperand();
  const auto last_lane = [&] {
    Value* own = nullptr;
    if (chunk.shapes.of(value).is_uniform()) {
      own = chunk.scalar(value, row);
    } else {
      Value* unused =
          builder.CreateBinaryIntrinsic(Intrinsic::ctlz, chunk.bits(mask), builder.getTrue());
      own = builder.CreateExtractElement(chunk.vector(value, row),
                                         builder.CreateXor(unused, chunk.layout.lanes - 1));
    }
    builder.CreateAlignedStore(own, chunk.scalar(store.getPointerOperand(), row), store.getAlign())
        ->copyMetadata(store, LLVMContext::MD_tbaa);
    return Results{};
  };
  chunk.either(chunk.rows_of(&store) > 1 ? chunk.any(mask) : builder.getTrue(), last_lane,
               [] { return Results{}; });
}

Value* harmless_address(Chunk& chunk) {
  return chunk.builder.GetInsertBlock()->getParent()->getArg(private_parameter);
}

}  // namespace falx::cpu

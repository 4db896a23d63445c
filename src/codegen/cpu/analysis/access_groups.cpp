#include "codegen/cpu/analysis/access_groups.hpp"

#include "codegen/cpu/analysis/address_terms.hpp"

#include <llvm/ADT/Sequence.h>
#include <llvm/IR/Module.h>

namespace falx::cpu {
using namespace llvm;
namespace {

constexpr std::int64_t max_dense_fields = 8;
constexpr std::int64_t max_record_bytes = 64;

/// A group that may still grow.
struct OpenGroup {
  AccessGroup* group;
  AddressTerms origin;
  bool per_row;
  std::int64_t lowest;  ///< The offset of field 0 from the origin.
};

/// 0 for an access that has to be done lane by lane.
unsigned element_bytes(const Instruction& access) {
  if (!isa<LoadInst, StoreInst>(access) || access.isAtomic() || access.isVolatile()) return 0;
  const std::uint64_t bits = access.getDataLayout().getTypeSizeInBits(getLoadStoreType(&access));
  return bits >= 8 && bits <= 64 && isPowerOf2_64(bits) ? bits / 8 : 0;
}

/// The bytes that one lane's fields may cover.
std::int64_t record_limit(const AccessGroup& group, const Shape& shape) {
  if (shape.has_stride() && group.is_dense(shape.stride))
    return std::max<std::int64_t>(shape.stride, group.element_bytes);
  if (group.is_store()) return group.element_bytes;
  return std::min(max_record_bytes, max_dense_fields * group.element_bytes);
}

bool try_to_join(OpenGroup& open, Instruction& access, std::int64_t offset, const Shape& shape) {
  AccessGroup& group = *open.group;
  const std::int64_t size = group.element_bytes;
  if (size != element_bytes(access) || (offset - open.lowest) % size != 0) return false;
  const std::int64_t lowest = std::min(open.lowest, offset);
  const std::int64_t end = std::max(open.lowest + group.fields * size, offset + size);
  if (end - lowest > record_limit(group, shape)) return false;
  for (auto& member : group.members) member.field += (open.lowest - lowest) / size;
  group.members.push_back({&access, static_cast<unsigned>((offset - lowest) / size)});
  group.fields = (end - lowest) / size;
  open.lowest = lowest;
  return true;
}

}  // namespace

bool AccessGroup::has_field(unsigned field) const {
  return any_of(members, [&](const Member& member) { return member.field == field; });
}

bool AccessGroup::has_holes() const {
  return any_of(seq(fields), [&](unsigned field) { return !has_field(field); });
}

bool AccessGroup::is_dense(std::int64_t stride) const {
  const std::int64_t size = element_bytes;
  if (stride == 0) return !is_store();
  return stride == -size || (stride > 0 && stride % size == 0 && stride <= max_dense_fields * size);
}

bool AccessGroup::moves_whole_vectors(const Shape& shape, const Target& target) const {
  if (!shape.has_stride() || !is_dense(shape.stride)) return false;
  // Without mask registers, a store that leaves gaps is slower than one for each lane.
  const bool has_gaps =
      has_holes() || std::cmp_less(fields * element_bytes, std::abs(shape.stride));
  return !is_store() || !has_gaps || target.has_mask_registers();
}

AccessGroups::AccessGroups(BasicBlock& block, const Shapes& shapes) {
  SmallVector<OpenGroup> open;
  for (Instruction& access : block) {
    if (!access.mayReadOrWriteMemory()) continue;
    const unsigned size = element_bytes(access);
    const Value* pointer = size ? getLoadStorePointerOperand(&access) : nullptr;
    const Shape shape = pointer ? shapes.of(pointer) : Shape{};
    const AddressTerms origin =
        shape.is_uniform() ? AddressTerms{} : AddressTerms::of(pointer, block.getDataLayout());
    const auto offset = static_cast<std::int64_t>(origin.constant);

    // Loads move up to their leader and stores move down, but never past what they may depend on.
    const bool writes = access.mayWriteToMemory();
    const bool per_row = shapes.of(&access).per_row;
    auto* joined = find_if(open, [&](OpenGroup& candidate) {
      return candidate.origin.factors == origin.factors && candidate.group->is_store() == writes &&
             candidate.per_row == per_row && try_to_join(candidate, access, offset, shape);
    });
    AccessGroup* own = joined == open.end() ? nullptr : joined->group;
    erase_if(open, [&](const OpenGroup& other) {
      return other.group != own && (writes || other.group->is_store());
    });
    if (shape.is_uniform()) continue;
    if (!own) {
      own = &groups_.emplace_back(AccessGroup{{{&access, 0}}, size});
      open.push_back({own, origin, per_row, offset});
    }
    index_[&access] = own;
  }
}

}  // namespace falx::cpu

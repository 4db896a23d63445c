#include "codegen/ptx/access_pattern.hpp"

#include "codegen/ptx/job.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/KnownBits.h>

namespace falx::ptx {
using namespace llvm;
namespace {

constexpr std::int64_t widest = codegen::wide_access_bytes;

/// A value for the neighbours: that of the first, and then steps of `stride`.
struct Line {
  std::int64_t stride;
  unsigned zero_bits;  ///< At the low end of the first.

  Line operator+(Line other) const {
    return {stride + other.stride, std::min(zero_bits, other.zero_bits)};
  }
  Line operator*(std::int64_t factor) const {
    return {stride * factor, zero_bits + countr_zero<std::uint64_t>(factor)};
  }
};
using MaybeLine = std::optional<Line>;

/// Further apart, the fields are more likely a row that a loop walks.
bool is_large_record(std::int64_t stride) { return stride > widest && stride <= 2 * widest; }

class Lines {
public:
  Lines(const DataLayout& data, unsigned items) : data_{data}, items_{items} {}

  MaybeLine of(const Value* value) {
    // Within its own loop, a counter adds nothing to its start and its step.
    const auto [known, is_new] = lines_.try_emplace(value, Line{0, 32});
    if (!is_new) return known->second;
    const MaybeLine found = derive(value);
    return lines_[value] = found;
  }

private:
  MaybeLine derive(const Value* value) {
    const auto* step = dyn_cast<Instruction>(value);
    if (codegen::called_builtin(*value) == codegen::Builtin::local_id &&
        cast<ConstantInt>(step->getOperand(0))->isZero())
      return Line{1, Log2_32(items_)};
    if (!step) return same_for_all(value);
    if (const auto* address = dyn_cast<GEPOperator>(value)) return of_address(*address);
    if (isa<ZExtInst, SExtInst, TruncInst, AddrSpaceCastInst>(step)) return of(step->getOperand(0));
    if (isa<PHINode>(step) || step->getOpcode() == Instruction::Add ||
        (isa<PossiblyDisjointInst>(step) && cast<PossiblyDisjointInst>(step)->isDisjoint()))
      return sum_of_operands(*step);
    if (const auto* factor =
            isa<BinaryOperator>(step) ? dyn_cast<ConstantInt>(step->getOperand(1)) : nullptr;
        factor && factor->getValue().ult(32 * 1024)) {
      if (step->getOpcode() == Instruction::Mul)
        return times(step->getOperand(0), factor->getSExtValue());
      if (step->getOpcode() == Instruction::Shl && factor->getValue().ult(32))
        return times(step->getOperand(0), std::int64_t{1} << factor->getZExtValue());
    }
    const auto is_flat = [&](const Value* operand) {
      return of(operand).value_or(Line{1, 0}).stride == 0;
    };
    return all_of(step->operand_values(), is_flat) ? same_for_all(value) : std::nullopt;
  }

  MaybeLine same_for_all(const Value* value) const {
    if (!value->getType()->isIntOrPtrTy()) return Line{0, 0};
    return Line{0, computeKnownBits(value, data_).countMinTrailingZeros()};
  }

  MaybeLine times(const Value* value, std::int64_t factor) {
    return of(value).transform([&](Line line) { return line * factor; });
  }

  static MaybeLine add(MaybeLine a, MaybeLine b) {
    return a && b ? MaybeLine{*a + *b} : std::nullopt;
  }

  MaybeLine sum_of_operands(const Instruction& sum) {
    MaybeLine total = Line{0, 32};
    for (const Value* term : sum.operand_values()) total = add(total, of(term));
    return total;
  }

  MaybeLine of_address(const GEPOperator& address) {
    const unsigned bits = data_.getIndexTypeSizeInBits(address.getType());
    SmallMapVector<Value*, APInt, 4> terms;
    APInt offset{bits, 0};
    if (!address.collectOffset(data_, bits, terms, offset)) return std::nullopt;
    MaybeLine total = add(of(address.getPointerOperand()), Line{0, offset.countr_zero()});
    for (const auto& [index, scale] : terms) total = add(total, times(index, scale.getSExtValue()));
    return total;
  }

  const DataLayout& data_;
  unsigned items_;
  DenseMap<const Value*, MaybeLine> lines_;
};

}  // namespace

bool neighbours_share_accesses(const Function& function, unsigned items) {
  const DataLayout& data = function.getDataLayout();
  Lines lines{data, items};
  bool shares = false;
  for (const Instruction& access : instructions(function)) {
    if (isa<AtomicRMWInst>(access)) return false;
    const Value* address = getLoadStorePointerOperand(&access);
    if (!address) continue;
    const MaybeLine line = lines.of(address);
    if (!line) return false;
    if (line->stride == 0) continue;
    const std::int64_t bytes = data.getTypeStoreSize(getLoadStoreType(&access));
    const std::int64_t together = bytes * items;
    if (line->stride != bytes || together > widest || line->zero_bits < Log2_64_Ceil(together))
      return false;
    shares = true;
  }
  return shares;
}

bool reads_large_records(const Function& function) {
  Lines lines{function.getDataLayout(), 1};  // One for all loads, since it remembers.
  return any_of(instructions(function), [&](const Instruction& access) {
    const auto* load = dyn_cast<LoadInst>(&access);
    const MaybeLine line = load ? lines.of(load->getPointerOperand()) : std::nullopt;
    return line && is_large_record(line->stride);
  });
}

std::optional<Stride> stride_of(const Value& address, const DataLayout& data) {
  return Lines{data, 1}.of(&address).transform(
      [](Line line) { return Stride{line.stride, Align{1ULL << std::min(line.zero_bits, 32U)}}; });
}

}  // namespace falx::ptx

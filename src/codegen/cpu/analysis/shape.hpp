#pragma once

#include <cstdint>

namespace falx::cpu {

/// How a value differs between the lanes of one vector.
struct Shape {
  /// From most to least known.
  enum Kind : std::uint8_t {
    unknown,  ///< Not reached by the analysis yet, or undefined.
    uniform,  ///< The same in all lanes.
    linear,   ///< Lane i holds base + i * stride.
    guarded,  ///< Linear whenever a scalar condition holds, as `id % width` mostly is.
    hinted,   ///< Probably linear, but only a look at all lanes can tell.
    varying,
  };

  /// How the base follows from the operands.
  enum class Rule : std::uint8_t {
    none,
    id,          ///< A work-item's id.
    sum,         ///< a + b
    difference,  ///< a - b
    product,     ///< a * constant
    address,     ///< getelementptr
    same,        ///< The first operand's bits, or the low ones.
    extension,
    quotient,       ///< Division by a uniform, or a shift right.
    remainder,      ///< Of division by a uniform, or a mask of the low bits.
    high_bits,      ///< A mask without the bits in which neighbouring lanes differ.
    low_bits_kept,  ///< xor with a uniform that leaves those bits alone.
    first_lane,     ///< The operation itself, on the bases: the lanes share their high bits.
    clamp,          ///< min or max with a uniform that does not bite.
    lowered,        ///< A saturating subtraction that does not saturate.
    choice,         ///< select on a uniform condition
  };

  Kind kind = unknown;
  Rule rule = Rule::none;
  std::int64_t stride = 0;  ///< In bytes for a pointer.
  bool per_row = false;     ///< Differs between the rows of a chunk.

  /// Bases are 64 bits wide. These say that base + i * stride is not only the value modulo its
  /// width but, in active lanes, the whole of its sign or zero extension.
  bool exact_signed = false;
  bool exact_unsigned = false;

  std::uint8_t zero_bits = 0;  ///< Low bits of the base that are known to be 0.

  bool is_uniform() const { return kind <= uniform; }
  bool is_constant_in_chunk() const { return is_uniform() && !per_row; }
  bool has_base() const { return kind <= guarded; }
  bool has_stride() const { return kind <= hinted; }
  bool is_exact(bool as_signed) const { return as_signed ? exact_signed : exact_unsigned; }

  bool operator==(const Shape&) const = default;
};

/// What holds for a value that may be either.
Shape meet(const Shape& a, const Shape& b);

}  // namespace falx::cpu

// What a backend can tell falx-jit about a launch, on any target. It needs no LLVM.
#pragma once

#include <falx/launch_shape.hpp>

#include <array>
#include <cstdint>

namespace falx::codegen {

inline constexpr std::uint64_t narrow_id_limit = std::uint64_t{1} << 30;

/// Such launches get code with 32-bit index arithmetic.
constexpr bool has_narrow_ids(const LaunchShape& shape) {
  for (int axis = 0; axis < 3; ++axis)
    if (shape.offset[axis] != 0 || shape.global[axis] >= narrow_id_limit) return false;
  // Linear ids too. The first product cannot overflow, and then neither can the second.
  const std::uint64_t plane = shape.global[0] * shape.global[1];
  return plane < narrow_id_limit && plane * shape.global[2] < narrow_id_limit;
}

/// Half of them may be integers, and half pointers.
inline constexpr std::uint32_t max_constants = 24;

/// An integer or a pointer in the closure.
struct Capture {
  std::uint32_t offset = 0;
  std::uint16_t size = 0;  ///< 1, 2, 4 or 8 bytes; 0 for none.
  std::uint16_t is_pointer = 0;

  bool operator==(const Capture&) const = default;
};

/// A pointer's value is this bit, if it is a multiple of `wide_access_bytes` and the target cares,
/// and a number from 1 up for the allocation that it lies in.
inline constexpr std::uint64_t aligned_pointer = 0x80;
inline constexpr std::uint64_t wide_access_bytes = 16;

struct KnownCapture {
  Capture capture;
  std::uint64_t value = 0;

  /// Of a pointer; 0 if it is not known.
  std::uint64_t allocation() const { return capture.is_pointer ? value & ~aligned_pointer : 0; }
  bool is_aligned() const { return capture.is_pointer && (value & aligned_pointer) != 0; }
  bool operator==(const KnownCapture&) const = default;
};

/// Those that would give better code if they were known. Unused places come last.
using Captures = std::array<Capture, max_constants>;
using KnownCaptures = std::array<KnownCapture, max_constants>;

}  // namespace falx::codegen

#pragma once

#include <cstdint>

namespace falx::spirv {

/// What a driver's SPIR-V may use. The defaults are those of the images in a binary.
struct Dialect {
  std::uint8_t minor_version = 4;
  bool generic_pointers = true;
  bool sub_groups = true;  ///< With shuffles and required sizes. Without, kernels run in lockstep.

  bool operator==(const Dialect&) const = default;
};

inline constexpr int first_minor_with_shuffles = 3;

}  // namespace falx::spirv

// What a kernel finds at the end of its closure, because only the launch knows it.
#pragma once

#include "outline.hpp"

namespace falx::plugin {

/// What becomes a ClosureSlot.
struct PlacedSlot {
  llvm::GlobalValue* id;
  std::uint32_t offset;
  std::uint32_t size;
};

/// Gives a place to the address of each variable of <falx/device_variable.hpp> that the code uses.
std::vector<PlacedSlot> place_device_variables(Outlined& outlined, KernelImage& table);

/// Gives a place to each specialization constant that the code reads. The ids leave the image, so
/// their default values are no part of it.
std::vector<PlacedSlot> place_specialization_constants(Outlined& outlined, KernelImage& table);

}  // namespace falx::plugin

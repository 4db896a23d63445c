#pragma once

#include "outline.hpp"

namespace falx::plugin {

/// What becomes a ConstantSlot.
struct PlacedConstant {
  llvm::Constant* id;
  std::uint32_t offset;
  std::uint32_t size;
};

/// Gives each specialization constant that the code reads a place at the end of the closure.
/// The ids leave the image, so their default values are no part of it.
std::vector<PlacedConstant> place_specialization_constants(Outlined& outlined, KernelImage& table);

}  // namespace falx::plugin

#pragma once

#include "codegen/cpu/layout.hpp"
#include "codegen/cpu/target.hpp"

#include <llvm/IR/IRBuilder.h>

#include <array>
#include <string>
#include <vector>

namespace falx::cpu {

/// What the passes know and decide about one compilation, beside the IR.
struct Job {
  Target target;
  Variant variant;

  /// Whether work-items depend on their group, through barriers, local memory or sub-groups.
  /// If not, they are run by global id in any order, and local ids are worked out from that.
  bool by_group = false;
  /// Whether the group is walked as one row, whatever its dimensions.
  bool flattened = false;
  /// The extents that the ids left in the kernel run over, if known; else zeros.
  std::array<unsigned, 3> group{};

  Layout layout;
  bool has_layout = false;       ///< Sub-groups fix it; otherwise choose-layout does.
  unsigned chunks_per_tile = 1;  ///< When not by group.
  std::uint64_t private_bytes = 0;
  llvm::Function* clear_tables = nullptr;  ///< For the members of CompiledKernel.
  llvm::Function* flush_tables = nullptr;
  std::vector<codegen::Capture> candidates;  ///< For CompiledKernel::candidates.
  std::string explanation;
  llvm::StringRef scalar_reason = "it is a single task, or its sub-groups have one work-item";

  void fix_layout(const Layout& chosen) {
    layout = chosen;
    has_layout = true;
  }

  /// The work-items of a tile along an axis, when not by group.
  unsigned tile(unsigned axis) const {
    return layout.extent(axis) * (axis == layout.lane_axis ? chunks_per_tile : 1);
  }

  /// Returns the offset of new room in a thread's private memory.
  std::uint64_t reserve(std::uint64_t bytes, llvm::Align alignment);

  /// The number of ids along an axis: of the group or of the whole range, as `by_group` says.
  llvm::Value* extent(llvm::IRBuilderBase& builder, unsigned axis) const;
};

/// Loads one axis of a member of the kernel's LaunchArguments.
llvm::Value* load_launch(llvm::IRBuilderBase& builder, std::size_t member_offset, unsigned axis);

}  // namespace falx::cpu

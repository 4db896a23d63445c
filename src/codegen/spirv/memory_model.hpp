// The values of SPIR-V's Scope and Memory Semantics operands.
#pragma once

#include <cstdint>

namespace falx::spirv {

enum Scope : std::uint32_t { cross_device_scope, device_scope, workgroup_scope, subgroup_scope };

enum Semantics : std::uint32_t {
  acquire = 0x2,
  release = 0x4,
  acquire_release = 0x8,
  sequentially_consistent = 0x10,
  all_memory = 0x300,  ///< Workgroup and CrossWorkgroup: SYCL orders all address spaces at once.
};

}  // namespace falx::spirv

// Which of a launch's captured pointers can reach the same memory.
#pragma once

#include "codegen/launch_facts.hpp"
#include "runtime/backend.hpp"

namespace falx::common {

/// For each pointer among a kernel's candidates, a number for its USM allocation or buffer, or 0
/// if it is in neither. The numbers depend on no address, so swapping two arrays changes nothing.
using AllocationNumbers = std::array<std::uint8_t, codegen::max_constants>;

AllocationNumbers number_allocations(const codegen::Captures& candidates,
                                     const backend::Launch& launch);

}  // namespace falx::common

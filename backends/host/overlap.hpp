// Which of a launch's captured pointers can reach the same memory.
#pragma once

#include "codegen/cpu/host_abi.hpp"
#include "runtime/backend.hpp"

namespace falx::host {

/// For each pointer among a kernel's candidates, a number for its USM allocation or buffer, or 0
/// if it is in neither. The numbers depend on no address, so swapping two arrays changes nothing.
using AllocationNumbers = std::array<std::uint8_t, cpu::max_constants>;

AllocationNumbers number_allocations(const cpu::CompiledKernel& kernel,
                                     const backend::Launch& launch);

}  // namespace falx::host

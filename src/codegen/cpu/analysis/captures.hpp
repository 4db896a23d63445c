#pragma once

#include "codegen/cpu/host_abi.hpp"
#include "codegen/kernel.hpp"

#include <optional>

namespace falx::cpu {

/// What `value` is, if it is a load of an integer or a pointer from a fixed place in the closure.
std::optional<Capture> loaded_capture(const llvm::Value& value, const codegen::Kernel& kernel);

}  // namespace falx::cpu

#pragma once

#include "codegen/kernel.hpp"
#include "codegen/launch_facts.hpp"

#include <optional>

namespace falx::codegen {

/// Whether a target specializes any kernel, or only one that has much to gain.
enum class Keenness { if_needed, always };

/// Where `bytes` at `address` lie in the closure, if that is a fixed place wholly within it.
std::optional<std::uint32_t> place_in_closure(const llvm::Value& address, std::uint64_t bytes,
                                              const Kernel& kernel);

/// What `value` is, if it is a load of an integer or a pointer from a fixed place in the closure.
std::optional<Capture> loaded_capture(const llvm::Value& value, const Kernel& kernel);

/// Likewise, if it is among `captures`; else null.
const KnownCapture* known_capture(const llvm::Value& value, const Kernel& kernel,
                                  const KnownCaptures& captures);

}  // namespace falx::codegen

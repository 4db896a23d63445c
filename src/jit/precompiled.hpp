// The names under which falx-ship leaves code for a machine that has no falx-jit.
#pragma once

#include "codegen/ptx/device_abi.hpp"
#include "jit/cache_entry.hpp"

#include <span>

namespace falx::jit {

/// Only the instruction set, the group size and the kind of ids count.
std::string precompiled_name(const KernelImage& image, const cpu::Variant& variant);
/// Only the architecture, the group size and the kind of ids count.
std::string precompiled_name(const KernelImage& image, const ptx::Variant& variant);

/// Says what a kernel is linked with. `library` is 0, or stands for some OpenCL C.
std::string link_key(bool has_spirv, std::uint64_t library,
                     std::span<const KernelImage* const> functions);
std::string precompiled_name(const KernelImage& image, std::string_view link_key);

}  // namespace falx::jit

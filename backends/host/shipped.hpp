#pragma once

#include "jit/code_loader.hpp"

namespace falx::host {

/// The best code in precompiled_folder() that serves `wanted` on this CPU. Throws if there is none.
jit::LoadedCode load_shipped(const KernelImage& image, const cpu::Variant& wanted);

}  // namespace falx::host

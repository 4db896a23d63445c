#pragma once

#include "runtime/backend.hpp"

namespace falx::host {

enum class Executor { compiled, fibers, checking };

/// `image` is null for a kernel that was built without the plugin.
Executor executor_for(const KernelImage* image, const backend::Launch& launch,
                      bool queue_has_fibers);

}  // namespace falx::host

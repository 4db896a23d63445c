#pragma once

#include "runtime/backend.hpp"

namespace falx::opencl {

/// The installed drivers whose library cannot be loaded. The ICD loader skips them in silence.
std::vector<backend::LeftOut> unloadable_drivers();

}  // namespace falx::opencl

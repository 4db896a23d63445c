#pragma once

#include <cstdint>

namespace sycl {

using byte = std::uint8_t;

}  // namespace sycl

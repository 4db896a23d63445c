#pragma once

#include <sycl/sycl.hpp>

#ifdef __SYCL_DEVICE_ONLY__
#include "side_of_device.hpp"
#else
inline int side() { return 1; }
#endif

#pragma once

#include <sycl/device.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/khr/split_headers/version.hpp>

#pragma once

#include <sycl/byte.hpp>
#include <sycl/khr/split_headers/version.hpp>

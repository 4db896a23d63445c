#pragma once

#include <sycl/array_aliases.hpp>
#include <sycl/khr/split_headers/version.hpp>

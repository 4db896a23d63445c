#pragma once

#include <sycl/common_functions.hpp>
#include <sycl/geometric_functions.hpp>
#include <sycl/integer_functions.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/math.hpp>
#include <sycl/relational_functions.hpp>

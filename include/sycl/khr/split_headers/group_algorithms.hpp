#pragma once

#include <sycl/joint_algorithms.hpp>
#include <sycl/khr/split_headers/version.hpp>

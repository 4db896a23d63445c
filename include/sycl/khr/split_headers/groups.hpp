#pragma once

#include <sycl/group.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/sub_group.hpp>

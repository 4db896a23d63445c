// What Falx does differently for Intel's CPU runtime.
#pragma once

#include <string_view>

namespace falx::opencl {

/// That runtime makes sub-groups of vector lanes. When a variant of a kernel resists its
/// vectorizer, it runs it with wrong sub-groups, and only this warning tells.
inline bool has_broken_sub_groups(std::string_view build_log) {
  return build_log.contains("loop not vectorized: the optimizer was unable to perform");
}

}  // namespace falx::opencl

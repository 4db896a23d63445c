// Tells libfalx how the program's files were compiled. Without the plugin only the host can run.
#pragma once

#include <falx/kernel_descriptor.hpp>

namespace falx {

/// Runs before any static queue is made.
[[gnu::constructor(101)]] static void note_this_file() {
#ifdef __SYCL_SINGLE_SOURCE__
  __falx_note_file(true);
#else
  __falx_note_file(false);
#endif
}

}  // namespace falx

// Only the plugin knows the attributes of kernels. Editors and other compilers are to pass over
// them.
#ifndef __SYCL_SINGLE_SOURCE__
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunknown-attributes"
#elif __GNUC__ >= 12
#pragma GCC diagnostic ignored_attributes "sycl::,intel::,cl::"
#endif
#endif

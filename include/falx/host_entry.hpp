// What the host calls to run a kernel that was compiled without the plugin.
#pragma once

#include <cstddef>
#include <type_traits>

#ifndef __SYCL_SINGLE_SOURCE__
namespace falx {
inline namespace library_only {

template <typename Body, typename = void>
inline constexpr bool has_rows = false;
template <typename Body>
inline constexpr bool has_rows<Body, std::void_t<decltype(&Body::template run_row<int>)>> = true;

/// False, with nothing run, if `Counter` cannot hold the ids.
template <typename Body, typename Counter = std::size_t>
bool run_body(const void* closure) {
  if constexpr (has_rows<Body>) {
    return static_cast<const Body*>(closure)->template run_row<Counter>();
  } else {
    (*static_cast<const Body*>(closure))();
    return true;
  }
}

#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && !defined(__clang__)
#ifdef __x86_64__
template <typename Body>
struct [[gnu::may_alias]] alignas(Body) BytesOf {
  unsigned char bytes[sizeof(Body)];
};

/// Gives GCC what it needs to vectorize. Below -O3 it leaves loops whose arrays might overlap. Most
/// kernels keep their ids in an int, which must be seen not to wrap. And a capture that is read
/// under a condition stays in the loop, unless it is read from a local copy.
///
/// Not target_clones, which GCC ignores for most functions of a lambda.
template <typename Body>
[[gnu::optimize("O3", "fp-contract=off"), gnu::flatten, gnu::noinline,
  gnu::target("avx2,fma")]] bool
run_with_avx2(const void* closure) {
  constexpr std::size_t most_copied_bytes = 512;
  if constexpr (has_rows<Body> && sizeof(Body) <= most_copied_bytes) {
    const BytesOf<Body> copy = *static_cast<const BytesOf<Body>*>(closure);
    return run_body<Body, int>(&copy);
  } else {
    return run_body<Body, int>(closure);
  }
}
#endif

template <typename Body>
[[gnu::optimize("O3", "fp-contract=off"), gnu::flatten]] void host_entry(const void* closure) {
#ifdef __x86_64__
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  if (has_avx2 && run_with_avx2<Body>(closure)) return;
#endif
  run_body<Body>(closure);
}
#else
template <typename Body>
[[gnu::flatten]] void host_entry(const void* closure) {
  run_body<Body>(closure);
}
#endif

}  // namespace library_only
}  // namespace falx
#endif

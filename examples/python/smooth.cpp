// A shared library with a kernel, for smooth.py.
#include <sycl/sycl.hpp>

#include <cstdio>

/// Gives each element the mean of itself and its neighbours. No exception may reach Python.
extern "C" [[gnu::visibility("default")]] bool smooth(const float* in, float* out,
                                                      std::size_t count) try {
  static sycl::queue queue;
  sycl::buffer source{in, sycl::range{count}};
  sycl::buffer result{out, sycl::range{count}};
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor x{source, handler, sycl::read_only};
    const sycl::accessor y{result, handler, sycl::write_only, sycl::no_init};
    handler.parallel_for(count, [=](std::size_t i) {
      y[i] = (x[i > 0 ? i - 1 : i] + x[i] + x[i + 1 < count ? i + 1 : i]) / 3;
    });
  });
  queue.wait_and_throw();
  return true;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return false;
}

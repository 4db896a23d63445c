// Prints the seconds that each kind of small command takes.
#include "report.hpp"

using bench::report;

int main() try {
  sycl::queue in_order{sycl::property::queue::in_order{}};
  sycl::queue any_order{in_order.get_context(), in_order.get_device()};
  constexpr std::size_t items = 64;
  int* x = sycl::malloc_shared<int>(items, in_order);
  std::fill_n(x, items, 0);
  const auto add = [=](sycl::id<1> i) { x[i] += 1; };

  report("Launch and wait", 2000, in_order, [&] { in_order.parallel_for(items, add).wait(); });
  report("A stream of launches", 2000, in_order, [&] { in_order.parallel_for(items, add); });
  sycl::event last;
  report("An event chain", 2000, any_order,
         [&] { last = any_order.parallel_for(items, last, add); });
  sycl::buffer values{x, x + items};
  report("A buffer chain", 2000, any_order, [&] {
    any_order.submit([&](sycl::handler& handler) {
      const sycl::accessor y{values, handler};
      handler.parallel_for(items, [=](sycl::id<1> i) { y[i] += 1; });
    });
  });
  report("A kernel and a host task", 500, in_order, [&] {
    in_order.parallel_for(items, add);
    in_order.submit([&](sycl::handler& handler) { handler.host_task([=] { x[0] += 1; }); });
  });
  report("Allocate, fill and free 4 MB", 20, in_order, [&] {
    constexpr std::size_t count = 1'000'000;
    int* large = sycl::malloc_device<int>(count, in_order);
    in_order.fill(large, 1, count).wait();
    sycl::free(large, in_order);
  });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

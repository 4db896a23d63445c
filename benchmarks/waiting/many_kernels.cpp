// Holds many different kernels. It launches the first, or with an argument all of them.
#include <sycl/sycl.hpp>

#ifndef KERNELS
#define KERNELS 20
#endif

namespace {

constexpr int kernels = KERNELS;

template <int Number>
void launch(sycl::queue& queue, sycl::buffer<float>& values) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor x{values, handler};
    if constexpr (Number % 2 == 0) {
      handler.parallel_for(x.size(), [=](sycl::id<1> i) { x[i] = sycl::sqrt(x[i] + Number); });
    } else {
      const sycl::local_accessor<float> tile{64, handler};
      handler.parallel_for(sycl::nd_range<1>{x.size(), 64}, [=](sycl::nd_item<1> item) {
        tile[item.get_local_id()] = x[item.get_global_id()];
        sycl::group_barrier(item.get_group());
        x[item.get_global_id()] = tile[(item.get_local_id(0) + Number) % 64] * Number;
      });
    }
  });
}

template <int... Number>
constexpr auto launchers(std::integer_sequence<int, Number...>) {
  return std::array<void (*)(sycl::queue&, sycl::buffer<float>&), kernels>{launch<Number>...};
}

}  // namespace

int main(int argc, char**) try {
  sycl::queue queue;
  std::vector<float> fours(1024, 4);
  sycl::buffer values{fours};
  const auto all = launchers(std::make_integer_sequence<int, kernels>{});
  for (int number = 0; number < (argc > 1 ? kernels : 1); ++number) all[number](queue, values);
  return (sycl::host_accessor{values}[0] == 2) == (argc == 1) ? 0 : 1;
} catch (const std::exception&) {
  return 2;
}

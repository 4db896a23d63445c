#include "support/kernel_checks.hpp"
#include "support/runtime.hpp"

using namespace falx::test;
namespace oneapi = sycl::ext::oneapi::experimental;

namespace {

struct Pair {
  short first;
  double second;
};

using Scoped = decltype(oneapi::properties{oneapi::device_image_scope});

oneapi::device_global<int> counter;
oneapi::device_global<int> per_context{5};
oneapi::device_global<float[2][3], Scoped> table;
oneapi::device_global<const float[3]> weights{0.5, 0.25, 2};
oneapi::device_global<Pair> pair{Pair{3, 1.5}};
oneapi::device_global<Pair*> pointer;
template <int Number>
oneapi::device_global<int> numbered{Number};

int bump(oneapi::device_global<int>& variable) { return ++variable.get(); }

template <typename T, typename P>
T read(sycl::queue& queue, const oneapi::device_global<T, P>& variable) {
  T value{};
  queue.copy(variable, &value).wait();
  return value;
}

}  // namespace

TEST_CASE("A device_global keeps its value from kernel to kernel", "[smoke]") {
  sycl::queue queue{sycl::context{}, sycl::device{}, sycl::property::queue::in_order{}};
  CHECK(read(queue, counter) == 0);
  queue.parallel_for(1000, [](sycl::id<1>) {
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device> { counter }
    ++;
  });
  queue.single_task([] { counter = counter * 2; });
  CHECK(read(queue, counter) == 2000);
}

TEST_CASE("Each context has its own device_global") {
  sycl::queue first{sycl::context{}, sycl::device{}};
  sycl::queue same{first.get_context(), first.get_device()};
  sycl::queue other{sycl::context{}, sycl::device{}};
  first.single_task([] { bump(per_context); }).wait();
  CHECK(read(same, per_context) == 6);
  CHECK(read(other, per_context) == 5);
}

TEST_CASE("A device_global may have a first value, and be chosen at run time") {
  sycl::queue queue{sycl::context{}, sycl::device{}};
  auto results = shared_vector<double>(queue, 2);
  queue
      .parallel_for(2,
                    [out = results.data()](sycl::id<1> i) {
                      out[i] = bump(i == 0 ? numbered<10> : numbered<20>) * weights[i] +
                               pair.get().first * pair.get().second;
                    })
      .wait();
  CHECK(results[0] == 11 * 0.5 + 4.5);
  CHECK(results[1] == 21 * 0.25 + 4.5);

  queue.single_task([] { pointer = &pair.get(); }).wait();
  queue.single_task([] { pointer->first = 9; }).wait();
  CHECK(read(queue, pair).first == 9);
}

TEST_CASE("Parts of a device_global are copied") {
  sycl::queue queue{sycl::context{}, sycl::device{}};
  const float in[] = {1, 2, 3};
  float out[6];
  const sycl::event written = queue.copy(in, table, 3, 2);
  const sycl::event doubled = queue.single_task(written, [] { table[1][0] *= 2; });
  queue.memcpy(out, table, sizeof out, 0, doubled).wait();
  CHECK(std::vector(out, out + 6) == std::vector<float>{0, 0, 1, 4, 3, 0});

  check_error(sycl::errc::invalid, {"3 elements from number 4", "has 6"},
              [&] { queue.copy(in, table, 3, 4); });
  check_error(sycl::errc::invalid, {"bytes", "has 24"},
              [&] { queue.memcpy(out, table, SIZE_MAX, 2); });
  STATIC_REQUIRE(decltype(table)::has_property<oneapi::device_image_scope_key>());
}

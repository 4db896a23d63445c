#include "support/kernel_checks.hpp"
#include "support/runtime.hpp"

using namespace falx::test;

namespace {

constexpr sycl::property::reduction::initialize_to_identity reset{};

struct Peak {
  int height;
  std::size_t place;
};

/// Has no identity, and would go wrong if it saw a value that no work-item gave.
struct Higher {
  Peak operator()(const Peak& a, const Peak& b) const {
    return a.height > b.height || (a.height == b.height && a.place < b.place) ? a : b;
  }
};

}  // namespace

TEST_CASE("several reductions share a range of any size", "[reduction][smoke]") {
  const std::size_t size = GENERATE(0, 1, 33, 4096, 100'003);
  CAPTURE(size);
  sycl::queue queue;
  auto sum = shared_vector<std::size_t>(queue, 1, 1000);
  auto least = shared_vector<float>(queue, 1, -5);
  auto peak = shared_vector<Peak>(queue, 1, {-1000, 0});

  queue
      .parallel_for(sycl::range(size), sycl::reduction(sum.data(), sycl::plus<>()),
                    sycl::reduction(least.data(), sycl::minimum<>(), reset),
                    sycl::reduction(peak.data(), Higher()),
                    [](sycl::id<1> i, auto& total, auto& minimum, auto& highest) {
                      total += i;
                      minimum.combine(static_cast<float>(200'000 - i));
                      highest.combine({static_cast<int>(i % 30) - 100, i});
                    })
      .wait_and_throw();

  CHECK(sum[0] == 1000 + size * (size - 1) / 2);
  CHECK(least[0] == (size == 0 ? INFINITY : static_cast<float>(200'001 - size)));
  const std::size_t place = size < 30 ? 0 : 29;
  CHECK(peak[0].height == (size == 0 ? -1000 : static_cast<int>(place) - 100));
  CHECK(peak[0].place == place);
}

TEST_CASE("buffers are reduced over three dimensions", "[reduction]") {
  sycl::queue queue;
  int sum = 7, divisor = 1;
  {
    sycl::buffer<int> sum_buffer(&sum, 1), divisor_buffer(&divisor, 1);
    queue.submit([&](sycl::handler& handler) {
      const auto gcd = [](int a, int b) {
        while (b != 0) a = std::exchange(b, a % b);
        return a;
      };
      handler.parallel_for(
          sycl::range(3, 5, 7), sycl::reduction(sum_buffer, handler, std::plus<int>()),
          sycl::reduction(divisor_buffer, handler, 0, gcd, reset),
          [](sycl::item<3> item, auto& total, auto& common) {
            total += static_cast<int>(item[0] * 10'000 + item[1] * 100 + item[2]);
            common.combine(12 * (static_cast<int>(item.get_linear_id()) + 2) + common.identity());
          });
    });
  }
  CHECK(sum == 7 + 105 * (10'000 + 200 + 3));
  CHECK(divisor == 12);
}

TEST_CASE("a span is reduced over an nd_range that uses barriers", "[reduction]") {
  sycl::queue queue;
  auto bins = shared_vector<int>(queue, 3, 100);
  queue
      .submit([&](sycl::handler& handler) {
        const sycl::local_accessor<int> tile(45, handler);
        handler.parallel_for(sycl::nd_range<2>({35, 54}, {5, 9}),
                             sycl::reduction(sycl::span<int, 3>(bins.data(), 3), sycl::plus<>()),
                             [=](sycl::nd_item<2> item, auto& histogram) {
                               const auto me = static_cast<int>(item.get_local_linear_id());
                               tile[me] = me / 20;
                               sycl::group_barrier(item.get_group());
                               ++histogram[tile[44 - me]];
                             });
      })
      .wait_and_throw();
  CHECK(std::vector(bins.begin(), bins.end()) ==
        std::vector{100 + 42 * 20, 100 + 42 * 20, 100 + 42 * 5});
}

TEST_CASE("a floating-point reduction repeats bit for bit", "[reduction]") {
  sycl::queue queue;
  auto sums = shared_vector<float>(queue, 4);
  for (float& sum : sums)
    queue.parallel_for(sycl::range(50'000), sycl::reduction(&sum, sycl::plus<>()),
                       [](int i, auto& total) { total += 1 / static_cast<float>(i + 1); });
  queue.wait_and_throw();
  CHECK_THAT(sums[0], WithinRel(11.397004F, 1e-5F));
  CHECK(std::count(sums.begin(), sums.end(), sums[0]) == 4);
}

TEST_CASE("a reduction that SYCL does not allow says why", "[reduction]") {
  using sycl::errc;
  Peak peak{};
  check_error(errc::invalid, {"no known identity"},
              [&] { sycl::reduction(&peak, Higher(), reset); });
  check_error(errc::invalid, {"null pointer"},
              [] { sycl::reduction(static_cast<int*>(nullptr), sycl::plus<>()); });

  sycl::buffer<int> pair(2);
  check_error(errc::invalid, {"has 2 elements, and must have 1"}, [&] {
    sycl::queue().submit(
        [&](sycl::handler& handler) { sycl::reduction(pair, handler, sycl::plus<>()); });
  });
}

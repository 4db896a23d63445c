#include "support/output.hpp"
#include "support/runtime.hpp"

using namespace falx::test;
namespace oneapi = sycl::ext::oneapi::experimental;

namespace {

template <typename Kernel>
std::string printed_by(Kernel kernel) {
  return written_to(stdout, [&] { sycl::queue{}.single_task(kernel).wait(); });
}

}  // namespace

TEST_CASE("printf formats as the C library does", "[smoke]") {
  CHECK(printed_by([] {
          oneapi::printf("plain 100%%\n");
          oneapi::printf("%d %u %x %hhd %lld %zu %c|", -5, -1, -2, 300, INT64_MIN, SIZE_MAX, 'x');
          oneapi::printf("%+08.2f %g %e %.1f|", 3.14159F, 1e100, 0.5, sycl::half(1.5));
          oneapi::printf("%*d %-*.*s %.*f|", 4, 7, 6, 3, "abcdef", -1, 0.5F);
          const char eight[] = "12345678";
          oneapi::printf("%s%s%s %d", eight, "", "longer than a record", true);
          oneapi::printf(" %p", reinterpret_cast<const char*>(0xbeef0));
        }) ==
        "plain 100%\n"
        "-5 4294967295 fffffffe 44 -9223372036854775808 18446744073709551615 x|"
        "+0003.14 1e+100 5.000000e-01 1.5|"
        "   7 abc    0.500000|"
        "12345678longer than a record 1 0xbeef0");
}

TEST_CASE("printf shows a conversion that does not suit its argument", "[compiled][plugin]") {
  CHECK(printed_by([] { oneapi::printf("%s %n %f %d %", 1, 2, 3); }) == "%s %n %f %d %");
}

TEST_CASE("The lines of many work-items stay whole") {
  constexpr int count = 3000;
  std::istringstream printed{written_to(stdout, [] {
    sycl::queue{}
        .parallel_for(count,
                      [](sycl::id<1> i) {
                        if (i % 3 != 0)
                          oneapi::printf("work-item %zu is %s\n", i[0], i % 2 ? "odd" : "even");
                      })
        .wait();
  })};
  std::multiset<std::string> lines;
  std::multiset<std::string> expected;
  for (std::string line; std::getline(printed, line);) lines.insert(line);
  for (int i = 0; i < count; ++i)
    if (i % 3 != 0)
      expected.insert("work-item " + std::to_string(i) + (i % 2 ? " is odd" : " is even"));
  CHECK(lines == expected);
}

TEST_CASE("Kernels of an out-of-order queue take turns to print, and a held one is passed",
          "[smoke]") {
  std::string expected;
  const std::string printed = written_to(stdout, [&] {
    sycl::queue queue;
    const auto print = [&](int number, const sycl::event& after) {
      return queue.single_task(after, [=] { oneapi::printf("%d ", number); });
    };
    Gate gate(queue);
    print(-1, gate.event());
    std::vector<sycl::event> others;
    for (int number = 0; number < 200; ++number) {
      others.push_back(print(number, {}));
      expected += std::to_string(number) + ' ';
    }
    sycl::event::wait(others);
    gate.open();
    queue.wait();
  });
  CHECK(printed == expected + "-1 ");
}

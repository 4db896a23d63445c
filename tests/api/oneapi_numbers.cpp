#include "support/kernel_checks.hpp"

using namespace falx::test;
namespace oneapi = sycl::ext::oneapi;
using oneapi::bfloat16;

namespace {

std::uint16_t bits_of(bfloat16 value) { return sycl::bit_cast<std::uint16_t>(value); }

}  // namespace

TEST_CASE("Every float between two bfloat16 rounds to the nearer, and a tie to the even one") {
  sycl::queue queue;
  constexpr std::size_t finite = 0x7f80;
  check_each_item(queue, sycl::nd_range<1>(finite, 64), [](Checks& check, sycl::nd_item<1> item) {
    const std::uint32_t low = item.get_global_id(0);
    const auto between = [&](std::uint32_t rest) {
      return sycl::bit_cast<float>(low << 16 | rest);
    };
    check(bits_of(between(0)) == low && bits_of(between(0x7fff)) == low);
    check(bits_of(between(0x8000)) == low + low % 2 && bits_of(between(0x8001)) == low + 1);
    check(bits_of(-bfloat16(between(0))) == (low | 0x8000));
  });
}

TEST_CASE("bfloat16 computes in float, alone and in arrays", "[smoke]") {
  check_on_host_and_device([](Checks& check, int one) {
    const bfloat16 three = 3 * one;
    static_assert(std::is_same_v<decltype(three * 2.0F), bfloat16>);
    check(three * 2.0F == 6 && 1 / three == 0.333984375F && three + sycl::half(1) == 4);
    check(bfloat16(256) + one == 256 && sycl::half(three) == 3 && three > 2.5);
    // A float would round this to the tie.
    check(bfloat16(one + 0x1p-8 + 0x1p-40) == 1 + 0x1p-7F);
    check(oneapi::experimental::isnan(bfloat16(sycl::bit_cast<float>(0x7f80'0000 + one))));
    check(oneapi::experimental::fma(three, three, three) == 12 &&
          oneapi::experimental::sqrt(three) == 1.734375F);

    bfloat16 running = three;
    running *= 3;
    check(running++ == 9);
    check(--running == 9);
    const sycl::marray<bfloat16, 2> pair(three, one);
    check(holds(pair * pair + pair, 12, 2));
    check(holds(sycl::vec<bfloat16, 2>(three, one).convert<float>(), 3, 1));
  });
}

TEST_CASE("dot_acc takes each side with its own sign") {
  check_on_host_and_device([](Checks& check, int one) {
    check(oneapi::dot_acc(sycl::vec<std::int8_t, 4>(-one, 2, 3, 4),
                          sycl::vec<std::uint8_t, 4>(255, 1, 1, 1), 6) == -240);
    check(oneapi::dot_acc(-one, 0x0102'03ffU, 0) == -261);
    check(oneapi::dot_acc(-one, -1, 1) == 5);
  });
}

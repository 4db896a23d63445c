// The macro only adds members to vec, so the other files of this program can do without it.
#define SYCL_SIMPLE_SWIZZLES
#include "support/kernel_checks.hpp"

using namespace falx::test;
using sycl::float2, sycl::float4, sycl::int2, sycl::int3, sycl::int4, sycl::rounding_mode;

static_assert(sizeof(sycl::float3) == 16 && alignof(sycl::float3) == 16);
static_assert(sizeof(sycl::double16) == 128 && alignof(sycl::double16) == 64);
static_assert(sizeof(sycl::half2) == 4 && sizeof(sycl::mfloat3) == 12);
static_assert(std::is_trivial_v<float4> && std::is_trivially_copyable_v<sycl::mint4>);
static_assert(std::is_same_v<sycl::cl_half4, sycl::half4> && sizeof(::cl_bool) == 4);
static_assert(!std::is_convertible_v<float, float4> &&
              !std::is_constructible_v<float4, float2, float>);
static_assert(std::is_same_v<decltype(sycl::double2() < 1), sycl::long2>);
static_assert((int2(1, 2) * 3).y() == 6);

TEST_CASE("vec is built, indexed and computed with", "[vec][smoke]") {
  check_on_host_and_device([](Checks& check, int one) {
    const int2 pair(one, 2);
    int4 v(0, pair, 3.5F);
    check(holds(v, 0, 1, 2, 3) && holds(int3(7 * one), 7, 7, 7) && holds(int2{}, 0, 0));
    check(v.x() == 0 && v.g() == 1 && v.s3() == 3);
    check(holds(10 - v * v, 10, 9, 6, 1));
    check(holds((v << 2 | 1) % 4 ^ ~v, -2, -1, -4, -3));
    check(holds(v >= 2, 0, 0, -1, -1) && holds(!v, -1, 0, 0, 0) && holds(v && v < 3, 0, -1, -1, 0));
    check(holds(v++, 0, 1, 2, 3));
    check(holds(v *= 2, 2, 4, 6, 8));
    check(holds(-(--v), -1, -3, -5, -7));
    v = 9;
    v -= {0, 1, pair};
    check(holds(v, 9, 8, 8, 7));
    check(holds(sycl::uchar2(200 * one, 1) + 100, 44, 101));
    check(holds(sycl::half2(one, 2) / 4.0F, 0.25F, 0.5F));
    check(holds(~sycl::vec<bool, 2>(one, 0), true, true));  // As for a scalar.
    check(holds(sycl::vec<std::byte, 2>(std::byte(6 * one)) & std::byte{3}, std::byte{2},
                std::byte{2}));

    const sycl::vec<float, 1> single = one;
    const float scalar = single + 1;
    check(scalar == 2 && holds(float2(3, 4) * single, 3, 4));

    int memory[6] = {0, 1, 2, 3, 4, 5};
    int3 triple;
    triple.load(one, sycl::private_ptr<const int>(memory));
    (triple + 10).store(0, memory);
    check(memory[0] == 13 && memory[2] == 15 && memory[3] == 3);
  });
}

TEST_CASE("swizzles read and write through", "[vec]") {
  check_on_host_and_device([](Checks& check, int one) {
    int4 v(one, 2, 3, 4);
    check(holds(v.lo(), 1, 2) && holds(v.hi(), 3, 4) && holds(v.odd() + v.even(), 3, 7));
    check(holds(v.wzy().swizzle<sycl::elem::z, 0>(), 2, 4) && v.hi().lo() == 3);
    check(holds(int4(v.bg(), v.xx()), 3, 2, 1, 1) && holds(sycl::max(v.xw(), 2), 2, 4));
    check(holds(v.yx().convert<float>() / 2, 1, 0.5F));

    v.wzyx() = v.xyzw();
    check(holds(v, 4, 3, 2, 1));
    v.lo() += v.hi();
    v.swizzle<3>() = 0;
    ++v.yz();
    check(holds(v, 6, 5, 3, 0));
    int4 other(8);
    other.lo() = v.lo();
    other.hi().y() = 1;
    check(holds(other, 6, 5, 8, 1));

    int3 triple(one);
    triple.hi() = int2(5, 6);
    check(holds(triple, 1, 1, 5));
  });
}

TEST_CASE("vec converts under each rounding mode", "[vec]") {
  check_on_host_and_device([](Checks& check, int one) {
    using enum rounding_mode;
    const float4 v = float4(-2.5F, -0.75F, 1.5F, 2.25F) * one;
    check(holds(v.convert<int>(), -2, -1, 2, 2));
    check(holds(v.convert<int, rtz>(), -2, 0, 1, 2));
    check(holds(v.convert<int, rte>(), -2, -1, 2, 2));
    check(holds(v.convert<int, rtp>(), -2, 0, 2, 3));
    check(holds(v.convert<int, rtn>(), -3, -1, 1, 2));

    constexpr float big = 0x1p24F;
    const int3 odd = int3((1 << 24) + 3, -(1 << 24) - 1, INT_MAX) * one;
    check(holds(odd.convert<float>(), big + 4, -big, 0x1p31F));
    check(holds(odd.convert<float, rtz>(), big + 2, -big, 0x1p31F - 128));
    check(holds(odd.convert<float, rtp>(), big + 4, -big, 0x1p31F));
    check(holds(odd.convert<float, rtn>(), big + 2, -big - 2, 0x1p31F - 128));

    const float2 extreme = float2(1e-20F, -1e20F) * one;
    check(holds(extreme.convert<sycl::half, rtp>(), 0x1p-24F, -65504));
    check(holds(extreme.convert<sycl::half, rtn>(), 0, -INFINITY));
    check(holds(float2(one, -2).as<sycl::uint2>(), 0x3f80'0000U, 0xc000'0000U));
  });
}

TEST_CASE("marray is built, iterated and computed with", "[marray]") {
  check_on_host_and_device([](Checks& check, int one) {
    const sycl::mint2 pair{one, 2};
    sycl::marray<int, 5> five{pair, 3, pair * 10};
    check(holds(five, 1, 2, 3, 10, 20) && holds(sycl::mfloat2(), 0, 0));
    check(holds(five > 2, false, false, true, true, true));
    check(holds(five -= 1, 0, 1, 2, 9, 19));
    int sum = 0;
    for (const int element : five) sum += element;
    check(sum == 31);
    five = 4;
    check(sycl::all(five == 4) && holds(sycl::sqrt(sycl::mfloat2(4 * one, 9)), 2, 3));
  });
}

TEST_CASE("minimum and maximum compare arrays element by element", "[vec]") {
  check_on_host_and_device([](Checks& check, int one) {
    check(holds(sycl::minimum<>()(sycl::int2(one, 5), sycl::int2(2, 4)), 1, 4));
    check(holds(sycl::maximum<sycl::mfloat2>()({one, 5}, {2, 4}), 2, 5));
  });
}

// Ordinary C++ in a kernel with a barrier. It exits with 0 if the device agrees with the host.

#include <sycl/sycl.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstring>
#include <optional>
#include <string_view>
#include <tuple>
#include <variant>

namespace {

struct Pixel {
  unsigned char red, green, blue;
};

struct Animal {
  virtual ~Animal() = default;
  virtual int sound() const { return 1; }
  int legs = 4;
};

struct Dog : virtual Animal {
  int sound() const override { return 2; }
};

struct Guard {
  int& count;
  ~Guard() { ++count; }
};

constexpr std::string_view words[] = {"one", "three", "eleven"};

Pixel brighter(Pixel pixel) { return {pixel.blue, pixel.red, std::uint8_t(pixel.green + 1)}; }

int library_types(int i) {
  assert(i >= 0);
  int guards = 0;
  std::array<int, 4> values{i, 7, -i, 3};
  {
    const Guard guard{guards};
    std::reverse(values.begin(), values.end());
  }
  const std::optional<int> largest = *std::max_element(values.begin(), values.end());
  const std::variant<int, char> either = i;
  const auto [length, same] = std::tuple{words[i % 3].size(), words[i % 3] == words[i % 2]};
  std::array<int, 4> copy{};
  std::memcpy(copy.data(), values.data(), sizeof(int) * (i % 4));
  const Dog dog;
  return largest.value() + copy.at(i % 4 / 2) + std::get<int>(either) + int(length) + same +
         guards + dog.legs + brighter({1, std::uint8_t(i), 3}).blue + (copy < values);
}

float mathematics(int i) {
  const float x = 0.25F * float(i) + 0.5F;
  const std::complex<float> z{x, 1};
  int exponent = 0;
  float whole = 0;
  const float parts = std::frexp(x, &exponent) + std::modf(x, &whole);
  return std::abs(z * z / std::exp(z)) + std::sin(x) + std::sqrt(x) + float(std::pow(x, 2)) +
         std::fmod(x, 0.75F) + parts + whole + float(exponent + std::lround(x));
}

float work(int i) { return float(library_types(i)) + mathematics(i); }

}  // namespace

int main() {
  constexpr int size = 32;
  constexpr int group = 16;
  sycl::queue queue;
  float* results = sycl::malloc_shared<float>(size, queue);
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<float> tile{group, handler};
    handler.parallel_for(sycl::nd_range<1>{size, group},
                         [=](sycl::nd_item<1> item) [[sycl::reqd_work_group_size(group)]] {
                           const std::size_t local = item.get_local_id(0);
                           tile[local] = work(int(item.get_global_id(0)));
                           sycl::group_barrier(item.get_group());
                           results[item.get_global_id(0)] = tile[local ^ 1];
                         });
  });
  queue.wait_and_throw();

  int wrong = 0;
  for (int i = 0; i < size; ++i) {
    if (std::abs(results[i] - work(i ^ 1)) < 1e-3F) continue;
    std::printf("item %d: got %f, want %f\n", i, results[i], work(i ^ 1));
    ++wrong;
  }
  sycl::free(results, queue);
  return wrong;
}

// RUN: falx++ -Wall -Wextra -Wshadow -pedantic -Werror -O2 -fno-falx-spirv %s -o %t
// RUN: %t | FileCheck %s
// RUN: falx++ -Wall -Wextra -Werror -std=c++23 -g -fno-falx-spirv -save-temps=obj %s -o %t
// RUN: %t | FileCheck %s

#include "inputs/describe.hpp"

#include <cstdio>

template <typename F>
void show(const char* label, const F& function) {
  const falx::KernelImage& image = image_of(function);
  const auto* required = image.required_group_size;
  const auto* hint = image.group_size_hint;
  std::printf("%s: sub-group %u, group %u %u %u, hint %u %u %u, aspects %x\n", label,
              image.required_sub_group_size, required[0], required[1], required[2], hint[0],
              hint[1], hint[2], image.required_aspects);
}

template <int N>
struct Leading {
  [[sycl::reqd_sub_group_size(N)]] void operator()() const {}
};

struct AfterName {
  void operator() [[sycl::reqd_work_group_size(2, 3, 4)]] () const;
};
void AfterName::operator()() const {}

template <int... Sizes>
struct Trailing {
  void operator()() const [[sycl::work_group_size_hint(Sizes...)]] {}
};

template <int N>
void dependent() {
  constexpr int twice = 2 * N;
  show("dependent", []() [[sycl::reqd_sub_group_size(twice >> 2)]] {});
  show("generic", [](auto...) noexcept [[sycl::reqd_work_group_size(twice, N)]] -> void {});
}

enum class Aspect { first, second, third };
#define SUB_GROUP(size) [[intel::reqd_sub_group_size(size)]]

int reqd_sub_group_size(int device_has) { return device_has; }

int main() {
  // CHECK: lambda: sub-group 16, group 0 0 0, hint 0 0 0, aspects 0
  show("lambda", []() [[sycl::reqd_sub_group_size(16)]] {});
  // CHECK: macro: sub-group 8,
  show("macro", []() SUB_GROUP(8) {});
  // CHECK: several: sub-group 4, group 64 1 1, hint 8 2 1, aspects 5
  // clang-format off
  show("several", []() [[sycl::reqd_sub_group_size(4), sycl::vec_type_hint(float)]]
                  [[using sycl: reqd_work_group_size(64), work_group_size_hint(2, 8)]]
                  [[sycl::device_has(Aspect::first, Aspect::third)]] [[sycl::device_has()]] {});
  // clang-format on
  // CHECK: leading: sub-group 32,
  show("leading", Leading<32>{});
  // CHECK: after name: sub-group 0, group 4 3 2,
  show("after name", AfterName{});
  // CHECK: trailing: sub-group 0, group 0 0 0, hint 7 5 1,
  show("trailing", Trailing<5, 7>{});
  // CHECK: dependent: sub-group 4,
  // CHECK: generic: sub-group 0, group 8 16 1,
  dependent<8>();
  // CHECK: dependent: sub-group 8,
  dependent<16>();
  // CHECK: caller: sub-group 0,
  show("caller", [] { Leading<32>{}(); });
  return reqd_sub_group_size(0);
}

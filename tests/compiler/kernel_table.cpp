// RUN: falx++ -O1 -fno-falx-spirv %s -o %t && %t > %t.first && FileCheck %s < %t.first
// The hashes are printed too, and do not depend on the run or on the host's flags.
// RUN: falx++ -O3 -march=native -fstack-protector-all -fno-falx-spirv %s -o %t
// RUN: %t | diff - %t.first

#include "inputs/describe.hpp"

#include <cassert>
#include <cinttypes>
#include <cstdio>
#include <string>

void show(const falx::KernelImage& image) {
  constexpr const char* needs[] = {"fp16",       "fp64",  "atomic64",    "barriers",
                                   "sub-groups", "local", "concurrency", "trap"};
  std::printf("%s: closure %u/%u, scratch %u, needs", std::string{image.read(image.name)}.c_str(),
              image.closure_size, image.closure_alignment, image.scratch_bytes);
  for (unsigned bit = 0; bit < 8; ++bit)
    if ((image.needs >> bit) & 1) std::printf(" %s", needs[bit]);
  std::printf("; hash %" PRIx64 "\n", image.hash[0]);
}

template <typename T>
struct alignas(32) Halve {
  T* data;
  void operator()() const { *data /= 2; }
};

std::uint64_t add(void* to) {
  return __falx_atomic_64(falx::AtomicOp::add, to, 1, falx::MemoryOrder::relaxed,
                          falx::MemoryScope::device);
}

int main() {
  std::uint64_t* p = nullptr;
  // CHECK: lambda at kernel_table.cpp:[[@LINE+1]]: closure 8/8, scratch 0, needs;
  show(image_of([=] { *p = 1; }));
  // CHECK: Halve<double>: closure 32/32, scratch 0, needs fp64;
  show(image_of(Halve<double>{}));
  // CHECK: Halve<_Float16>: {{.*}} needs fp16;
  show(image_of(Halve<_Float16>{}));
  // CHECK: main::Count: {{.*}} needs atomic64;
  show(image_of<class Count>([=] { add(p); }));
  // CHECK: needs atomic64 concurrency;
  show(image_of([=] { p[1] = add(p); }));
  // CHECK: needs trap;
  show(image_of([=] { assert(*p); }));
  // CHECK: scratch 24, needs barriers sub-groups local;
  show(image_of([=] {
    *static_cast<std::uint32_t*>(__falx_group_scratch(24)) = __falx_sub_group_id();
    __falx_group_barrier(falx::MemoryScope::work_group);
    *p = *static_cast<std::uint32_t*>(__falx_group_scratch(4));
  }));

  const falx::KernelImage& image = image_of([] {});
  // CHECK: its file was compiled with -fno-falx-spirv
  std::puts(std::string{image.read(image.spirv_error)}.c_str());
  return image.spirv.size != 0 || image.size % 8 != 0 || image.magic != falx::kernel_image_magic;
}

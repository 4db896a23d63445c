// The usual tools see the device's branches in a file that tests __SYCL_DEVICE_ONLY__.
// RUN: falx++ -O0 -g %s -o %t
// RUN: gdb -batch -nx -ex "break tools_device_only.cpp:$(grep -n 'return twice' %s | tail -1 | \
// RUN:   cut -d: -f1) if i == 3" -ex run -ex 'print twice' --args %t 8 0 | \
// RUN:   FileCheck %s --check-prefix=GDB
// GDB: $1 = 6
//
// RUN: falx++ -O1 -g -fsanitize=address,undefined %s -o %t && %t 8 0
// RUN: not %t 9 0 2>&1 | FileCheck %s --check-prefix=ASAN
// RUN: not %t 8 40 2>&1 | FileCheck %s --check-prefix=UBSAN
//
// RUN: falx++ -fprofile-instr-generate -fcoverage-mapping %s -o %t
// RUN: FALX_THREADS=1 LLVM_PROFILE_FILE=%t.raw %t 8 0 && llvm-profdata merge %t.raw -o %t.profile
// RUN: llvm-cov show %t -instr-profile=%t.profile | FileCheck %s --check-prefix=COVERAGE
// COVERAGE: {{[|] +8[|] +const int twice}}
#include <sycl/sycl.hpp>

#include <numeric>

inline int value_of([[maybe_unused]] int* memory, int i, [[maybe_unused]] int shift) {
#ifdef __SYCL_DEVICE_ONLY__
  // ASAN: heap-buffer-overflow
  // ASAN: tools_device_only.cpp:[[@LINE+1]]
  const int twice = memory[i] + i;
  // UBSAN: tools_device_only.cpp:[[@LINE+1]]:{{.*}} shift exponent 40 is too large
  return twice >> shift;
#else
  return -i;
#endif
}

int main(int, char** argv) {
  const int count = std::stoi(argv[1]);
  const int shift = std::stoi(argv[2]);
  sycl::queue queue;
  int* memory = sycl::malloc_shared<int>(8, queue);
  std::iota(memory, memory + 8, 0);
  queue.parallel_for(count, [=](int i) { memory[i] = value_of(memory, i, shift); }).wait();
  const bool is_right = memory[7] == 14 && value_of(memory, 7, 0) == -7;
  sycl::free(memory, queue);
  return is_right ? 0 : 1;
}

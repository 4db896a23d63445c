// The usual tools see a kernel's code, with no setting.
// RUN: falx++ -O0 -g %s -o %t
// RUN: gdb -batch -nx -ex "break tools.cpp:$(grep -n 'out.i. = square' %s | tail -1 | cut -d: -f1) \
// RUN:   if i == 3" -ex run -ex 'print square' -ex 'print shift' --args %t 8 0 | \
// RUN:   FileCheck %s --check-prefix=GDB
// GDB: $1 = 9
// GDB: $2 = 0
//
// RUN: falx++ -O1 -g -fsanitize=address,undefined %s -o %t && %t 8 0 && %t 100000 0
// RUN: for size in 7 99999; do not %t $size 0 short 2>&1 | FileCheck %s --check-prefix=ASAN; done
// RUN: %t 8 40 2>&1 | FileCheck %s --check-prefix=UBSAN
//
// RUN: falx++ -fprofile-instr-generate -fcoverage-mapping %s -o %t
// RUN: FALX_THREADS=1 LLVM_PROFILE_FILE=%t.raw %t 8 0 && llvm-profdata merge %t.raw -o %t.profile
// RUN: llvm-cov show %t -instr-profile=%t.profile | FileCheck %s --check-prefix=COVERAGE
// COVERAGE: {{[|] +8[|] +const int square}}
//
// A profiler reads the names of the code from its file.
// RUN: falx++ -O2 %s -o %t && FALX_CACHE_DIR=%t.cache %t 8 0
// RUN: llvm-nm %t.cache/host/*.so | FileCheck %s --check-prefix=SYMBOL
// SYMBOL: falx_kernel.{{.*}}Squares
#include <sycl/sycl.hpp>

int main(int argc, char** argv) {
  const int count = std::stoi(argv[1]);
  const int shift = std::stoi(argv[2]);
  const std::size_t items = count + (argc > 3 ? 1 : 0);
  sycl::queue queue;
  int* out = sycl::malloc_shared<int>(count, queue);
  queue.parallel_for<class Squares>(sycl::nd_range<1>{items, 4}, [=](sycl::nd_item<1> item) {
    const int i = item.get_global_id(0);
    const int square = i % 100 * (i % 100);
    item.barrier();
    // ASAN: heap-buffer-overflow
    // ASAN: tools.cpp:[[@LINE+2]]
    // UBSAN: tools.cpp:[[@LINE+1]]:{{.*}} shift exponent 40 is too large
    out[i] = square >> shift;
  });
  sycl::free(out, queue);
}

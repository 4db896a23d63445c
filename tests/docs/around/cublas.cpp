#include <sycl/sycl.hpp>

// These stand in for cuBLAS, beside the test driver.
void cublasSetStream(const void*& handle, const void* stream) { handle = stream; }
void cublasSscal(const void* handle, int count, const float* factor, float* x, int) {
  if (handle) x[count - 1] *= *factor;
}

int main() {
  setenv("FALX_BACKEND", "cuda", 1);
  const int n = 64;
  const float factor = 3;
  const void* cublas = nullptr;
  float* x = sycl::malloc_shared<float>(n, sycl::queue{});
#include "1.inc"
  return x[n - 1] != 3;
}

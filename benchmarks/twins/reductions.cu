#include "grid.cuh"

#include <thrust/iterator/counting_iterator.h>
#include <cub/cub.cuh>

namespace {

/// CUB's room for partial results, made once.
constexpr std::size_t room_bytes = 1 << 20;
__device__ char room[room_bytes];

void* room_address() {
  static void* const address = [] {
    void* found = nullptr;
    cudaGetSymbolAddress(&found, room);
    return found;
  }();
  return address;
}

struct Product {
  const double *a, *b;
  __device__ double operator()(int i) const { return a[i] * b[i]; }
};

__global__ void tree_sum(float* sums, const float* in, unsigned n) {
  __shared__ float partial[256];
  const unsigned lane = threadIdx.x;
  const unsigned width = blockDim.x;
  const unsigned i = blockIdx.x * width * 2 + lane;
  float sum = i < n ? in[i] : 0.0f;
  if (i + width < n) sum += in[i + width];
  partial[lane] = sum;
  __syncthreads();
  for (unsigned stride = width / 2; stride > 0; stride >>= 1) {
    if (lane < stride) partial[lane] += partial[lane + stride];
    __syncthreads();
  }
  if (lane == 0) sums[blockIdx.x] = partial[0];
}

constexpr int norm_threads = 128;

__device__ float sum_over_block(float x) {
  __shared__ float of_warps[norm_threads / 32];
  for (int step = 1; step < 32; step *= 2) x += __shfl_xor_sync(whole_warp, x, step);
  if (threadIdx.x % 32 == 0) of_warps[threadIdx.x / 32] = x;
  __syncthreads();
  float total = of_warps[0];
  for (int warp = 1; warp < norm_threads / 32; ++warp) total += of_warps[warp];
  __syncthreads();
  return total;
}

__global__ void layer_norm(float* out, const float* in, const float* weight, int width) {
  const int row = blockIdx.x;
  const int lane = threadIdx.x;
  const float* x = in + row * width;
  float sum = 0;
  for (int i = lane; i < width; i += norm_threads) sum += x[i];
  const float mean = sum_over_block(sum) / width;
  float squares = 0;
  for (int i = lane; i < width; i += norm_threads) squares += (x[i] - mean) * (x[i] - mean);
  const float scale = rsqrtf(sum_over_block(squares) / width + 1e-5f);
  for (int i = lane; i < width; i += norm_threads)
    out[row * width + i] = (x[i] - mean) * scale * weight[i];
}

constexpr unsigned bins = 256;

__global__ void histogram(unsigned* counts, const std::uint8_t* pixels, unsigned n) {
  __shared__ unsigned local_counts[bins];
  local_counts[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned i = global_x(); i < n; i += blockDim.x * gridDim.x)
    atomicAdd(&local_counts[pixels[i]], 1U);
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], local_counts[threadIdx.x]);
}

__global__ void deposit(float* density, const float* position, const float* charge, std::size_t n) {
  const auto i = global_x<std::size_t>();
  if (i >= n) return;
  const int cell = static_cast<int>(position[i]);
  const float fraction = position[i] - cell;
  atomicAdd(&density[cell], charge[i] * (1.0f - fraction));
  atomicAdd(&density[cell + 1], charge[i] * fraction);
}

}  // namespace

void twin_dot(double* result, const double* a, const double* b, std::size_t n) {
  std::size_t bytes = room_bytes;
  cub::DeviceReduce::TransformReduce(room_address(), bytes, thrust::counting_iterator<int>{0},
                                     result, static_cast<int>(n), cuda::std::plus<>{},
                                     Product{a, b}, 0.0);
}

void twin_sum(float* result, const float* in, std::size_t n) {
  std::size_t bytes = room_bytes;
  cub::DeviceReduce::Sum(room_address(), bytes, in, result, static_cast<int>(n));
}

void twin_tree_sum(float* sums, const float* in, unsigned n) {
  tree_sum<<<blocks_for(n, 512), 256>>>(sums, in, n);
}

void twin_layer_norm(float* out, const float* in, const float* weight, int rows, int width) {
  layer_norm<<<rows, norm_threads>>>(out, in, weight, width);
}

void twin_histogram(unsigned* counts, const std::uint8_t* pixels, unsigned n, unsigned groups) {
  cudaMemsetAsync(counts, 0, bins * sizeof(unsigned));
  histogram<<<groups, bins>>>(counts, pixels, n);
}

void twin_deposit(float* density, const float* position, const float* charge, std::size_t n,
                  int cells) {
  cudaMemsetAsync(density, 0, cells * sizeof(float));
  deposit<<<blocks_for(n, 256), 256>>>(density, position, charge, n);
}

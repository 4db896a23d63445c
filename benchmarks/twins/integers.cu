#include "grid.cuh"

namespace {

__device__ std::uint32_t rotate_left(std::uint32_t x, int bits) {
  return x << bits | x >> (32 - bits);
}

__global__ void murmur(std::uint32_t* hashes, const std::uint32_t* keys, unsigned words,
                       unsigned n) {
  const unsigned i = global_x();
  if (i >= n) return;
  std::uint32_t hash = 42;
  for (unsigned word = 0; word < words; ++word) {
    hash ^= rotate_left(keys[i * words + word] * 0xcc9e2d51, 15) * 0x1b873593;
    hash = rotate_left(hash, 13) * 5 + 0xe6546b64;
  }
  hash ^= words * 4;
  hash = (hash ^ hash >> 16) * 0x85ebca6b;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35;
  hashes[i] = hash ^ hash >> 16;
}

__global__ void philox(std::uint32_t* out, unsigned draws, std::uint32_t seed, std::size_t n) {
  const auto id = global_x<std::size_t>();
  if (id >= n) return;
  std::uint32_t folded = 0;
  for (unsigned draw = 0; draw < draws; ++draw) {
    std::uint32_t counter[4] = {static_cast<std::uint32_t>(id), draw, 0, 0};
    std::uint32_t key[2] = {seed, ~seed};
    for (int round = 0; round < 10; ++round) {
      const std::uint64_t first = std::uint64_t{0xd2511f53} * counter[0];
      const std::uint64_t second = std::uint64_t{0xcd9e8d57} * counter[2];
      counter[0] = static_cast<std::uint32_t>(second >> 32) ^ counter[1] ^ key[0];
      counter[1] = static_cast<std::uint32_t>(second);
      counter[2] = static_cast<std::uint32_t>(first >> 32) ^ counter[3] ^ key[1];
      counter[3] = static_cast<std::uint32_t>(first);
      key[0] += 0x9e3779b9;
      key[1] += 0xbb67ae85;
    }
    folded ^= counter[0] ^ counter[1] ^ counter[2] ^ counter[3];
  }
  out[id] = folded;
}

constexpr unsigned sort_threads = 256;
constexpr unsigned sorted_keys = 2 * sort_threads;

__global__ void bitonic_local(unsigned* out, const unsigned* in) {
  __shared__ unsigned keys[sorted_keys];
  const unsigned lane = threadIdx.x;
  const unsigned first = blockIdx.x * sorted_keys + lane;
  keys[lane] = in[first];
  keys[lane + sort_threads] = in[first + sort_threads];
  for (unsigned size = 2; size <= sorted_keys; size <<= 1) {
    const bool ascending = (lane & (size / 2)) == 0;
    for (unsigned stride = size / 2; stride > 0; stride >>= 1) {
      __syncthreads();
      const unsigned low = 2 * lane - (lane & (stride - 1));
      const unsigned a = keys[low];
      const unsigned b = keys[low + stride];
      if ((a > b) == ascending) {
        keys[low] = b;
        keys[low + stride] = a;
      }
    }
  }
  __syncthreads();
  out[first] = keys[lane];
  out[first + sort_threads] = keys[lane + sort_threads];
}

__global__ void bitonic_stage(float* keys, int size, int stride) {
  const int i = global_x();
  const int partner = i ^ stride;
  if (partner <= i) return;
  const float a = keys[i];
  const float b = keys[partner];
  if ((i & size) == 0 ? a > b : a < b) {
    keys[i] = b;
    keys[partner] = a;
  }
}

__global__ void binary_search(int* places, const float* table, const float* queries, int table_size,
                              int n) {
  const int i = global_x();
  if (i >= n) return;
  const float query = queries[i];
  int low = 0, high = table_size;
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (table[middle] < query)
      low = middle + 1;
    else
      high = middle;
  }
  places[i] = low;
}

__global__ void shorten_paths(unsigned* distance, unsigned n, unsigned via) {
  const unsigned from = global_y();
  const unsigned to = global_x();
  const unsigned detour = distance[from * n + via] + distance[via * n + to];
  if (detour < distance[from * n + to]) distance[from * n + to] = detour;
}

}  // namespace

void twin_murmur(std::uint32_t* hashes, const std::uint32_t* keys, unsigned words, unsigned n) {
  murmur<<<blocks_for(n, 256), 256>>>(hashes, keys, words, n);
}

void twin_philox(std::uint32_t* out, unsigned draws, std::uint32_t seed, std::size_t n) {
  philox<<<blocks_for(n, 256), 256>>>(out, draws, seed, n);
}

void twin_bitonic_local(unsigned* out, const unsigned* in, unsigned n) {
  bitonic_local<<<n / sorted_keys, sort_threads>>>(out, in);
}

void twin_bitonic_global(float* keys, const float* in, int n) {
  cudaMemcpyAsync(keys, in, n * sizeof(float), cudaMemcpyDeviceToDevice);
  for (int size = 2; size <= n; size *= 2)
    for (int stride = size / 2; stride > 0; stride /= 2)
      bitonic_stage<<<n / 256, 256>>>(keys, size, stride);
}

void twin_binary_search(int* places, const float* table, const float* queries, int table_size,
                        int n) {
  binary_search<<<blocks_for(n, 256), 256>>>(places, table, queries, table_size, n);
}

void twin_floyd_warshall(unsigned* distance, const unsigned* edges, unsigned n) {
  cudaMemcpyAsync(distance, edges, n * n * sizeof(unsigned), cudaMemcpyDeviceToDevice);
  for (unsigned via = 0; via < n; ++via)
    shorten_paths<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(distance, n, via);
}

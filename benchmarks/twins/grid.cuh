#pragma once

#include "twins.hpp"

inline unsigned blocks_for(std::size_t items, unsigned threads) {
  return (items + threads - 1) / threads;
}

inline dim3 blocks_for(dim3 items, dim3 threads) {
  return {blocks_for(items.x, threads.x), blocks_for(items.y, threads.y),
          blocks_for(items.z, threads.z)};
}

template <typename Index = unsigned>
__device__ Index global_x() {
  return Index{blockIdx.x} * blockDim.x + threadIdx.x;
}
__device__ inline unsigned global_y() { return blockIdx.y * blockDim.y + threadIdx.y; }
__device__ inline unsigned global_z() { return blockIdx.z * blockDim.z + threadIdx.z; }

constexpr unsigned whole_warp = 0xffffffff;

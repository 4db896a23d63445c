#include "grid.cuh"

namespace {

__global__ void heat_3d(float* out, const float* in, int nx, int ny, int nz, float rate) {
  const int x = global_x();
  const int y = global_y();
  const int z = global_z();
  if (x >= nx || y >= ny || z >= nz) return;
  const int i = (z * ny + y) * nx + x;
  float value = in[i];
  if (x > 0 && x < nx - 1 && y > 0 && y < ny - 1 && z > 0 && z < nz - 1)
    value += rate * (in[i - 1] + in[i + 1] + in[i - nx] + in[i + nx] + in[i - nx * ny] +
                     in[i + nx * ny] - 6 * value);
  out[i] = value;
}

constexpr int tile_size = 16;

__global__ void convolution(float* out, const float* in, const float* filter, int width, int height,
                            int radius) {
  extern __shared__ float tile[];
  const int taps = 2 * radius + 1;
  const int padded = tile_size + 2 * radius;
  const int ty = threadIdx.y;
  const int tx = threadIdx.x;
  const int top = blockIdx.y * tile_size;
  const int left = blockIdx.x * tile_size;
  for (int j = ty; j < padded; j += tile_size) {
    for (int i = tx; i < padded; i += tile_size) {
      const int y = top + j - radius;
      const int x = left + i - radius;
      const bool inside = y >= 0 && y < height && x >= 0 && x < width;
      tile[j * padded + i] = inside ? in[y * width + x] : 0.0f;
    }
  }
  __syncthreads();
  if (top + ty >= height || left + tx >= width) return;
  float sum = 0;
  for (int j = 0; j < taps; ++j)
    for (int i = 0; i < taps; ++i) sum += tile[(ty + j) * padded + tx + i] * filter[j * taps + i];
  out[(top + ty) * width + left + tx] = sum;
}

__global__ void sobel(std::uint8_t* out, const std::uint8_t* in, int width, int height) {
  const int y = global_y();
  const int x = global_x();
  if (x >= width || y >= height) return;
  const auto at = [&](int dy, int dx) -> int {
    return in[min(max(y + dy, 0), height - 1) * width + min(max(x + dx, 0), width - 1)];
  };
  const int gx = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
  const int gy = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
  out[y * width + x] = min(abs(gx) + abs(gy), 255);
}

}  // namespace

void twin_heat_3d(float* out, const float* in, int nx, int ny, int nz, float rate) {
  const dim3 block(32, 4, 2);
  heat_3d<<<blocks_for(dim3(nx, ny, nz), block), block>>>(out, in, nx, ny, nz, rate);
}

void twin_convolution(float* out, const float* in, const float* filter, int width, int height,
                      int radius) {
  const dim3 block(tile_size, tile_size);
  const int padded = tile_size + 2 * radius;
  convolution<<<blocks_for(dim3(width, height), block), block, padded * padded * sizeof(float)>>>(
      out, in, filter, width, height, radius);
}

void twin_sobel(std::uint8_t* out, const std::uint8_t* in, int width, int height) {
  const dim3 block(64, 4);
  sobel<<<blocks_for(dim3(width, height), block), block>>>(out, in, width, height);
}

#include "grid.cuh"

#include <stdexcept>

namespace {

__global__ void triad(double* a, const double* b, const double* c, double scalar, std::size_t n) {
  const auto i = global_x<std::size_t>();
  if (i < n) a[i] = b[i] + scalar * c[i];
}

__global__ void saxpy(float* z, const float* x, const float* y, float alpha, int n) {
  const int stride = blockDim.x * gridDim.x;
  for (int i = global_x(); i < n; i += stride) z[i] = alpha * x[i] + y[i];
}

constexpr int tile_size = 16;

__global__ void transpose(float* out, const float* in, int rows, int columns) {
  __shared__ float tile[tile_size][tile_size + 1];
  const int ty = threadIdx.y;
  const int tx = threadIdx.x;
  int y = blockIdx.y * tile_size + ty;
  int x = blockIdx.x * tile_size + tx;
  if (y < rows && x < columns) tile[ty][tx] = in[y * columns + x];
  __syncthreads();
  y = blockIdx.x * tile_size + ty;
  x = blockIdx.y * tile_size + tx;
  if (y < columns && x < rows) out[y * rows + x] = tile[tx][ty];
}

struct Particle {
  float position[3];
  float velocity[3];
  float mass;
};

__global__ void move_particles(Particle* after, const Particle* before, float dt, std::size_t n) {
  const auto i = global_x<std::size_t>();
  if (i >= n) return;
  Particle particle = before[i];
  const float drag = 1.0f - dt / particle.mass;
  particle.velocity[2] -= 9.81f * dt;
  for (int axis = 0; axis < 3; ++axis) {
    particle.velocity[axis] *= drag;
    if (particle.position[axis] < 0.05f) particle.velocity[axis] = fabsf(particle.velocity[axis]);
    particle.position[axis] += particle.velocity[axis] * dt;
  }
  after[i] = particle;
}

__global__ void grayscale(std::uint8_t* out, const uchar3* in, int width, int height) {
  const int y = global_y();
  const int x = global_x();
  if (x < width && y < height) {
    const uchar3 pixel = in[y * width + x];
    out[y * width + x] = (77 * pixel.x + 150 * pixel.y + 29 * pixel.z + 128) >> 8;
  }
}

}  // namespace

void wait_for_twins() {
  if (const cudaError_t error = cudaStreamSynchronize(nullptr))
    throw std::runtime_error{cudaGetErrorString(error)};
}

void twin_triad(double* a, const double* b, const double* c, double scalar, std::size_t n) {
  triad<<<blocks_for(n, 256), 256>>>(a, b, c, scalar, n);
}

void twin_saxpy_grid_stride(float* z, const float* x, const float* y, float alpha, int n,
                            int groups) {
  saxpy<<<groups, 256>>>(z, x, y, alpha, n);
}

void twin_transpose(float* out, const float* in, int rows, int columns) {
  const dim3 block(tile_size, tile_size);
  transpose<<<blocks_for(dim3(columns, rows), block), block>>>(out, in, rows, columns);
}

void twin_move_particles(void* after, const void* before, float dt, std::size_t n) {
  move_particles<<<blocks_for(n, 256), 256>>>(static_cast<Particle*>(after),
                                              static_cast<const Particle*>(before), dt, n);
}

void twin_grayscale(std::uint8_t* out, const void* in, int width, int height) {
  const dim3 block(32, 8);
  grayscale<<<blocks_for(dim3(width, height), block), block>>>(out, static_cast<const uchar3*>(in),
                                                               width, height);
}

#include "grid.cuh"

namespace {

constexpr int tile_size = 16;

__global__ void gemm_tiled(float* c, const float* a, const float* b, int n) {
  __shared__ float a_tile[tile_size][tile_size];
  __shared__ float b_tile[tile_size][tile_size];
  const int ty = threadIdx.y;
  const int tx = threadIdx.x;
  const int row = global_y();
  const int column = global_x();
  float sum = 0;
  for (int first = 0; first < n; first += tile_size) {
    a_tile[ty][tx] = a[row * n + first + tx];
    b_tile[ty][tx] = b[(first + ty) * n + column];
    __syncthreads();
    for (int k = 0; k < tile_size; ++k) sum += a_tile[ty][k] * b_tile[k][tx];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

__global__ void gemv(float* y, const float* a, const float* x, int rows, int columns) {
  const int row = global_x();
  if (row >= rows) return;
  float sum = 0;
  for (int j = 0; j < columns; ++j) sum += a[row * columns + j] * x[j];
  y[row] = sum;
}

__global__ void spmv_row(double* y, const int* row_starts, const int* columns, const double* values,
                         const double* x, int rows) {
  const int row = global_x();
  if (row >= rows) return;
  double sum = 0;
  for (int j = row_starts[row]; j < row_starts[row + 1]; ++j) sum += values[j] * x[columns[j]];
  y[row] = sum;
}

__global__ void spmv_warp(float* y, const int* row_starts, const int* columns, const float* values,
                          const float* x, int rows) {
  const int lane = threadIdx.x % 32;
  const int warps = gridDim.x * (blockDim.x / 32);
  for (int row = global_x() / 32; row < rows; row += warps) {
    float sum = 0;
    for (int j = row_starts[row] + lane; j < row_starts[row + 1]; j += 32)
      sum += values[j] * x[columns[j]];
    for (int distance = 16; distance > 0; distance /= 2)
      sum += __shfl_down_sync(whole_warp, sum, distance);
    if (lane == 0) y[row] = sum;
  }
}

template <typename T>
struct Complex {
  T re, im;

  __device__ Complex operator+(Complex other) const { return {re + other.re, im + other.im}; }
  __device__ Complex operator-(Complex other) const { return {re - other.re, im - other.im}; }
  __device__ Complex operator*(Complex other) const {
    return {re * other.re - im * other.im, re * other.im + im * other.re};
  }
};

constexpr int fft_length = 512;

__global__ void fft_local(Complex<float>* out, const Complex<float>* in) {
  constexpr int half = fft_length / 2;
  __shared__ Complex<float> data[fft_length];
  const int lane = threadIdx.x;
  const int first = blockIdx.x * fft_length + lane;
  Complex<float> a = in[first];
  Complex<float> b = in[first + half];
  for (int span = 1; span < fft_length; span *= 2) {
    const int k = lane & (span - 1);
    const float angle = -3.14159265358979323846f * k / span;
    b = b * Complex<float>{cosf(angle), sinf(angle)};
    data[2 * lane - k] = a + b;
    data[2 * lane - k + span] = a - b;
    __syncthreads();
    a = data[lane];
    b = data[lane + half];
    __syncthreads();
  }
  out[first] = a;
  out[first + half] = b;
}

__global__ void fft_stage(Complex<double>* out, const Complex<double>* in,
                          const Complex<double>* twiddles, std::size_t half, std::size_t span,
                          std::size_t step) {
  const auto i = global_x<std::size_t>();
  if (i >= half) return;
  const std::size_t k = i & (span - 1);
  const Complex<double> a = in[i];
  const Complex<double> b = in[i + half] * twiddles[k * step];
  out[2 * i - k] = a + b;
  out[2 * i - k + span] = a - b;
}

}  // namespace

void twin_gemm_tiled(float* c, const float* a, const float* b, int n) {
  const dim3 block(tile_size, tile_size);
  gemm_tiled<<<blocks_for(dim3(n, n), block), block>>>(c, a, b, n);
}

void twin_gemv(float* y, const float* a, const float* x, int rows, int columns) {
  gemv<<<blocks_for(rows, 128), 128>>>(y, a, x, rows, columns);
}

void twin_spmv_row(double* y, const int* row_starts, const int* columns, const double* values,
                   const double* x, int rows) {
  spmv_row<<<blocks_for(rows, 256), 256>>>(y, row_starts, columns, values, x, rows);
}

void twin_spmv_sub_group(float* y, const int* row_starts, const int* columns, const float* values,
                         const float* x, int rows, int groups) {
  spmv_warp<<<groups, 128>>>(y, row_starts, columns, values, x, rows);
}

void twin_fft_local(void* out, const void* in, int n) {
  fft_local<<<n / fft_length, fft_length / 2>>>(static_cast<Complex<float>*>(out),
                                                static_cast<const Complex<float>*>(in));
}

void twin_fft_global(void* out, const void* in, const void* twiddles, std::size_t half,
                     std::size_t span) {
  using Number = Complex<double>;
  fft_stage<<<blocks_for(half, 256), 256>>>(
      static_cast<Number*>(out), static_cast<const Number*>(in),
      static_cast<const Number*>(twiddles), half, span, half / span);
}

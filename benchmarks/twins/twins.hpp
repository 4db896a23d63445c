// The benchmarks' kernels in plain CUDA. Each function starts what the benchmark of its name
// submits, on the same memory. They are null unless their library is preloaded.
#pragma once

#include <cstddef>
#include <cstdint>

#define FALX_TWIN extern "C" __attribute__((weak, visibility("default"))) void

FALX_TWIN wait_for_twins();

FALX_TWIN twin_triad(double* a, const double* b, const double* c, double scalar, std::size_t n);
FALX_TWIN twin_saxpy_grid_stride(float* z, const float* x, const float* y, float alpha, int n,
                                 int groups);
FALX_TWIN twin_transpose(float* out, const float* in, int rows, int columns);
FALX_TWIN twin_move_particles(void* after, const void* before, float dt, std::size_t n);
FALX_TWIN twin_grayscale(std::uint8_t* out, const void* in, int width, int height);

FALX_TWIN twin_dot(double* result, const double* a, const double* b, std::size_t n);
FALX_TWIN twin_sum(float* result, const float* in, std::size_t n);
FALX_TWIN twin_tree_sum(float* sums, const float* in, unsigned n);
FALX_TWIN twin_layer_norm(float* out, const float* in, const float* weight, int rows, int width);
FALX_TWIN twin_histogram(unsigned* counts, const std::uint8_t* pixels, unsigned n, unsigned groups);
FALX_TWIN twin_deposit(float* density, const float* position, const float* charge, std::size_t n,
                       int cells);

FALX_TWIN twin_heat_3d(float* out, const float* in, int nx, int ny, int nz, float rate);
FALX_TWIN twin_convolution(float* out, const float* in, const float* filter, int width, int height,
                           int radius);
FALX_TWIN twin_sobel(std::uint8_t* out, const std::uint8_t* in, int width, int height);

FALX_TWIN twin_gemm_tiled(float* c, const float* a, const float* b, int n);
FALX_TWIN twin_gemv(float* y, const float* a, const float* x, int rows, int columns);
FALX_TWIN twin_spmv_row(double* y, const int* row_starts, const int* columns, const double* values,
                        const double* x, int rows);
FALX_TWIN twin_spmv_sub_group(float* y, const int* row_starts, const int* columns,
                              const float* values, const float* x, int rows, int groups);
FALX_TWIN twin_fft_local(void* out, const void* in, int n);
/// One stage.
FALX_TWIN twin_fft_global(void* out, const void* in, const void* twiddles, std::size_t half,
                          std::size_t span);

FALX_TWIN twin_nbody(void* pulls, const void* bodies, float softening, int n);
FALX_TWIN twin_lennard_jones(void* forces, const void* positions, const int* neighbors,
                             int list_length, double cutoff_squared, int n);
FALX_TWIN twin_black_scholes(float* prices, const float* spot, const float* strike,
                             const float* years, float rate, float volatility, int n);
FALX_TWIN twin_haversine(double* distance, const double* latitude, const double* longitude,
                         double home_latitude, double home_longitude, std::size_t n);

FALX_TWIN twin_murmur(std::uint32_t* hashes, const std::uint32_t* keys, unsigned words, unsigned n);
FALX_TWIN twin_philox(std::uint32_t* out, unsigned draws, std::uint32_t seed, std::size_t n);
FALX_TWIN twin_bitonic_local(unsigned* out, const unsigned* in, unsigned n);
FALX_TWIN twin_bitonic_global(float* keys, const float* in, int n);
FALX_TWIN twin_binary_search(int* places, const float* table, const float* queries, int table_size,
                             int n);
FALX_TWIN twin_floyd_warshall(unsigned* distance, const unsigned* edges, unsigned n);

#undef FALX_TWIN

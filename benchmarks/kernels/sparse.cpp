// Products of a sparse matrix and a vector.
#include "kernels/sparse_pattern.hpp"
#include "worker/benchmark.hpp"

namespace bench {
namespace {

Workload spmv_row(Device& device) {
  const int rows = device.size(150'001, 2'400'001);
  const SparsePattern matrix = random_pattern(device, rows, 24, 5000);
  const double* values = device.upload(random_values(matrix.entries, -1.0, 1.0));
  const double* x = device.upload(random_values(rows, -1.0, 1.0));
  double* y = device.allocate<double>(rows);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::range<1>(rows), [=](sycl::id<1> id) {
      const int row = id[0];
      double sum = 0;
      for (int j = matrix.row_starts[row]; j < matrix.row_starts[row + 1]; ++j)
        sum += values[j] * x[matrix.columns[j]];
      y[row] = sum;
    });
  };
  return {{12.0 * (matrix.entries + rows), 8.0 * rows, 2.0 * matrix.entries, Arithmetic::float64},
          {1e-13},
          device.output<double>(y, rows),
          run,
          [=] { twin_spmv_row(y, matrix.row_starts, matrix.columns, values, x, rows); }};
}

Workload spmv_sub_group(Device& device) {
  const int rows = device.size(20'011, 320'011);
  const SparsePattern matrix = random_pattern(device, rows, 200, 5000);
  const float* values = device.upload(random_values(matrix.entries, -1.0f, 1.0f));
  const float* x = device.upload(random_values(rows, -1.0f, 1.0f));
  float* y = device.allocate<float>(rows);
  const int groups = device.size(512, 8192);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::nd_range<1>(groups * 128, 128), [=](sycl::nd_item<1> item) {
      const sycl::sub_group warp = item.get_sub_group();
      const int lane = warp.get_local_linear_id();
      const int lanes = warp.get_local_linear_range();
      const int warps = item.get_group_range(0) * warp.get_group_linear_range();
      const int first =
          item.get_group(0) * warp.get_group_linear_range() + warp.get_group_linear_id();
      for (int row = first; row < rows; row += warps) {
        float sum = 0;
        for (int j = matrix.row_starts[row] + lane; j < matrix.row_starts[row + 1]; j += lanes)
          sum += values[j] * x[matrix.columns[j]];
        for (int distance = lanes / 2; distance > 0; distance /= 2)
          sum += sycl::shift_group_left(warp, sum, distance);
        if (lane == 0) y[row] = sum;
      }
    });
  };
  return {
      {8.0 * (matrix.entries + rows), 4.0 * rows, 2.0 * matrix.entries},
      {1e-5},
      device.output<float>(y, rows),
      run,
      [=] { twin_spmv_sub_group(y, matrix.row_starts, matrix.columns, values, x, rows, groups); }};
}

const Kind kind{"sparse", {{"spmv_row", spmv_row}, {"spmv_sub_group", spmv_sub_group}}};

}  // namespace
}  // namespace bench

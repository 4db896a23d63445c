#include <sycl/backend/opencl.hpp>

#include "launches/compare.hpp"

namespace {

using bench::items;
constexpr auto opencl = sycl::backend::opencl;

/// What an OpenCL program does for each launch: it sets an argument and enqueues.
class Plain {
public:
  explicit Plain(const sycl::device& device) {
    cl_device_id id = sycl::get_native<opencl>(device);
    cl_context context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr);
    const char* source = "kernel void add(global int* x, int n) { x[get_global_id(0)] += n; }";
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
    queue_ = clCreateCommandQueueWithProperties(context, id, nullptr, nullptr);
    kernel_ = clCreateKernel(program, "add", nullptr);
    memory_ = clCreateBuffer(context, CL_MEM_READ_WRITE, items * sizeof(int), nullptr, nullptr);
  }

  void launch(int n) {
    clSetKernelArg(kernel_, 0, sizeof(cl_mem), static_cast<void*>(&memory_));
    clSetKernelArg(kernel_, 1, sizeof n, &n);
    if (clEnqueueNDRangeKernel(queue_, kernel_, 1, nullptr, &items, &items, 0, nullptr, nullptr))
      throw std::runtime_error{"plain OpenCL could not launch"};
  }
  void wait() { clFinish(queue_); }

private:
  cl_command_queue queue_;
  cl_kernel kernel_;
  cl_mem memory_;
};

}  // namespace

int main() { return bench::compare_launches<Plain>(); }

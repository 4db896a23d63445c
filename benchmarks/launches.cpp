// What a launch costs through Falx and through plain OpenCL, on the same device in one process.
// docs/benchmarks.md has the method.
#include <sycl/backend/opencl.hpp>

#include "median.hpp"

#include <print>

namespace {

constexpr auto opencl = sycl::backend::opencl;
constexpr std::size_t items = 32;
constexpr int launches = 1000;
constexpr int rounds = 31;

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

struct Sycl {
  void launch(int n) {
    queue.parallel_for(sycl::nd_range<1>{items, items},
                       [x = memory, n](sycl::nd_item<1> item) { x[item.get_global_id(0)] += n; });
  }
  void wait() { queue.wait(); }

  sycl::queue queue{sycl::property::queue::in_order{}};
  int* memory = sycl::malloc_device<int>(items, queue);
};

template <typename Program>
double microseconds_each(Program& program, bool waits_for_each) {
  const auto start = std::chrono::steady_clock::now();
  for (int n = 0; n < launches; ++n) {
    program.launch(n % 2);
    if (waits_for_each) program.wait();
  }
  program.wait();
  return std::chrono::duration<double, std::micro>{std::chrono::steady_clock::now() - start}
             .count() /
         launches;
}

void compare(const char* name, Sycl& falx, Plain& plain, bool waits_for_each) {
  std::vector<double> ours, theirs, ratios;
  for (int round = 0; round < rounds; ++round) {
    ours.push_back(microseconds_each(falx, waits_for_each));
    theirs.push_back(microseconds_each(plain, waits_for_each));
    ratios.push_back(ours.back() / theirs.back());
  }
  std::println("{:<42}{:>8.2f}{:>8.2f}{:>8.2f}", name, bench::median(ours), bench::median(theirs),
               bench::median(ratios));
}

}  // namespace

int main() try {
  Sycl falx;
  Plain plain{falx.queue.get_device()};
  std::println("{:<42}{:>8}{:>8}{:>8}", "microseconds for each launch", "Falx", "plain", "ratio");
  compare("launch and wait", falx, plain, true);
  compare("a stream of launches", falx, plain, false);
  for (int i = 0; i < 10'000; ++i) sycl::malloc_device<int>(1000, falx.queue);
  compare("launch and wait, 10,000 allocations", falx, plain, true);
  compare("a stream of launches, 10,000 allocations", falx, plain, false);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

// What the backend asks of the driver. No kernel runs.
#include "cuda/driver_api.hpp"
#include "drivers/cuda/record.hpp"
#include "support/runtime.hpp"

#include <thread>

using namespace falx::test;

namespace {

CudaRecord& record() { return *falx_test_cuda_record(); }
const CudaLaunch& last_launch() { return record().launches.back(); }

sycl::queue queue_on(int gpu, const sycl::property_list& properties = {}) {
  const auto rethrow = [](const sycl::exception_list& errors) {
    std::rethrow_exception(*errors.begin());
  };
  return sycl::queue{sycl::device::get_devices().at(gpu), rethrow, properties};
}

void add_one(sycl::queue& queue, std::size_t count, float* out, const float* in) {
  queue.parallel_for(count, [=](std::size_t i) { out[i] = in[i] + 1; }).wait_and_throw();
}

/// Launches until the code that is compiled in the background has `instruction`, or gives up.
bool comes_to_have(const std::string& instruction, auto launch) {
  for (int attempt = 0; attempt < 2000; ++attempt) {
    launch();
    if (last_launch().ptx.contains(instruction)) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
  return false;
}

}  // namespace

TEST_CASE("Each GPU has its own context and its own code, on any thread") {
  sycl::queue queues[] = {queue_on(0), queue_on(1, sycl::property::queue::enable_profiling{})};
  const auto use = [&](int gpu) { add_one(queues[gpu], 100, nullptr, nullptr); };
  for (const int gpu : {0, 1, 0}) {
    use(gpu);
    CHECK(last_launch().device == gpu);
    std::async(std::launch::async, use, gpu).get();
    CHECK_THAT(last_launch().ptx, ContainsSubstring(gpu == 0 ? ".target sm_90" : ".target sm_80"));
  }
}

TEST_CASE("The program's own context stays the thread's") {
  CUctx_st* own = nullptr;
  falx::cuda::cuDevicePrimaryCtxRetain(&own, 1);
  falx::cuda::cuCtxSetCurrent(own);
  sycl::queue queue = queue_on(0);
  add_one(queue, 100, nullptr, nullptr);
  CUctx_st* after = nullptr;
  falx::cuda::cuCtxGetCurrent(&after);
  CHECK(after == own);
  CHECK(sycl::get_native<sycl::backend::ext_oneapi_cuda>(queue_on(1).get_device()) == 1);
}

TEST_CASE("Memory and buffers move between GPUs") {
  sycl::queue first = queue_on(0);
  sycl::queue second = queue_on(1);
  constexpr std::size_t count = 3000;
  auto* here = sycl::malloc_device<double>(count, first);
  auto* there = sycl::malloc_device<double>(count, second);
  sycl::buffer<double> values{count};
  const sycl::event moved = second.copy(here, there, count, first.fill(here, 0.1, count));
  second.submit([&](sycl::handler& handler) {
    handler.depends_on(moved);
    handler.copy(there, sycl::accessor{values, handler, sycl::write_only});
  });
  std::vector<double> result(count);
  first
      .submit([&](sycl::handler& handler) {
        handler.copy(sycl::accessor{values, handler, sycl::read_only}, result.data());
      })
      .wait_and_throw();
  CHECK(result == std::vector(count, 0.1));
  sycl::free(here, first);
  sycl::free(there, first);
}

TEST_CASE("A launch past the limits of a grid has a thread for each work-item") {
  sycl::queue queue = queue_on(0);
  for (const sycl::range<3> size :
       {sycl::range<3>{70'000, 2, 3}, {2, 70'000, 3}, {3, 1, 1UL << 31}}) {
    record().launches.clear();
    queue.parallel_for(sycl::nd_range<3>{size, {1, 1, 1}}, [](sycl::nd_item<3>) {})
        .wait_and_throw();
    std::uint64_t threads = 0;
    for (const CudaLaunch& launch : record().launches) threads += launch.threads;
    CHECK(threads == size.size());
  }
}

TEST_CASE("A kernel that keeps its pointers gets wide loads, for as long as they are aligned") {
  constexpr std::size_t count = 1 << 22;
  sycl::queue queue = queue_on(0);
  const auto in = shared_array<float>(queue, count + 1);
  const auto out = shared_array<float>(queue, count);
  const std::string wide_load = "ld.global.nc.v";
  REQUIRE(comes_to_have(wide_load, [&] { add_one(queue, count, out.get(), in.get()); }));
  CHECK(last_launch().threads == count / 4);
  add_one(queue, count, out.get(), in.get() + 1);
  CHECK(!last_launch().ptx.contains(wide_load));
  add_one(queue, count, out.get(), out.get());
  CHECK(!last_launch().ptx.contains(".nc"));
}

TEST_CASE("A pointer that moves among allocations is still known to be aligned") {
  constexpr std::size_t count = 1 << 22;
  sycl::queue queue = queue_on(0);
  const auto first = shared_array<float>(queue, count + 1);
  const auto second = shared_array<float>(queue, count);
  const auto twice = [&](float* out) {
    queue.parallel_for(count, [=, in = second.get()](std::size_t i) { out[i] = 2 * in[i]; })
        .wait_and_throw();
  };
  const std::string wide_store = "st.global.v";
  REQUIRE(comes_to_have(wide_store, [&] {
    for (float* out : {second.get(), first.get(), second.get(), first.get()}) twice(out);
  }));
  twice(first.get() + 1);
  CHECK(!last_launch().ptx.contains(wide_store));
}

TEST_CASE("Allocations that are made in a row are known not to overlap") {
  constexpr std::size_t count = 1024;
  sycl::queue queue = queue_on(0);
  const auto in = shared_array<float>(queue, count);
  const auto out = shared_array<float>(queue, count);
  CHECK(comes_to_have("ld.global.nc", [&] { add_one(queue, count, out.get(), in.get()); }));
}

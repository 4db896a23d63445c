// What is particular to CUDA. The cases tagged [hardware] are too much for the test driver.
#include "cuda/api.hpp"
#include "support/runtime.hpp"

using namespace falx::test;
using falx::cuda::address_of, falx::cuda::api;

namespace {

constexpr auto cuda = sycl::backend::ext_oneapi_cuda;
constexpr sycl::property::queue::in_order in_order{};

void rethrow_first(const sycl::exception_list& errors) { std::rethrow_exception(*errors.begin()); }

/// Keeps the queue busy until it is opened.
class Spinner {
public:
  explicit Spinner(sycl::queue& queue) : queue_{queue}, flag_{sycl::malloc_host<int>(1, queue)} {
    *flag_ = 0;
  }
  Spinner(const Spinner&) = delete;
  Spinner& operator=(const Spinner&) = delete;
  ~Spinner() {
    open();
    sycl::free(const_cast<int*>(flag_), queue_);
  }

  sycl::event submit() {
    return queue_.single_task([flag = flag_] {
      while (*flag == 0) continue;
    });
  }
  void open() { *flag_ = 1; }

private:
  sycl::queue queue_;
  volatile int* flag_;
};

}  // namespace

TEST_CASE("The driver's own commands run in order on a queue's stream") {
  sycl::queue queue{in_order};
  const auto value = shared_array<unsigned>(queue, 1);
  CUstream_st* stream = sycl::get_native<cuda>(queue);
  step(queue, value.get(), 1);
  REQUIRE(api().cuMemsetD32Async(address_of(value.get()), 7, 1, stream) == 0);
  step(queue, value.get(), 2).wait();
  CHECK(value[0] == stepped(7, 2));

  constexpr std::size_t count = 1 << 24;
  const auto many = shared_array<unsigned>(queue, count);
  REQUIRE(api().cuMemsetD32Async(address_of(many.get()), 9, count, stream) == 0);
  queue.wait();
  CHECK(api().cuStreamQuery(stream) == 0);
  CHECK(many[count - 1] == 9);
}

TEST_CASE("The driver's own commands stay behind kernels that have yet to be compiled") {
  sycl::queue queue{in_order};
  const auto values = shared_array<unsigned>(queue, 2);
  step(queue, values.get(), 0).wait();
  queue.single_task([x = values.get()] { x[0] = 11; });
  CUstream_st* stream = sycl::get_native<cuda>(queue);
  REQUIRE(api().cuMemsetD32Async(address_of(&values[0]), 7, 1, stream) == 0);
  queue.single_task([x = values.get()] { x[1] = 12; });
  REQUIRE(api().cuMemsetD32Async(address_of(&values[1]), 8, 1, stream) == 0);
  queue.wait();
  CHECK(values[0] == 7);
  CHECK(values[1] == 8);
}

TEST_CASE("A host task gets the stream, the context and a buffer's memory") {
  sycl::queue queue{rethrow_first};
  sycl::buffer<unsigned> values{4};
  queue.submit([&](sycl::handler& handler) { handler.fill(sycl::accessor{values, handler}, 1U); });
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor all{values, handler};
    handler.host_task([=](const sycl::interop_handle& handle) {
      CUstream_st* stream = handle.get_native_queue<cuda>();
      CUctx_st* current = nullptr;
      api().cuCtxGetCurrent(&current);
      if (current != handle.get_native_context<cuda>()) throw std::logic_error{"another context"};
      api().cuMemsetD32Async(handle.get_native_mem<cuda>(all), 5, 2, stream);
    });
  });
  step(queue, values, 0);
  queue.wait_and_throw();
  CHECK(contents(values) == std::vector<unsigned>{15, 15, 3, 3});
}

TEST_CASE("The driver's devices, contexts, streams and events become SYCL's", "[hardware]") {
  sycl::queue own{in_order};
  const sycl::device device = sycl::make_device<cuda>(sycl::get_native<cuda>(own.get_device()));
  CHECK(device == own.get_device());
  const sycl::context context = sycl::make_context<cuda>(sycl::get_native<cuda>(own.get_context()));
  CUstream_st* stream = nullptr;
  REQUIRE(api().cuStreamCreate(&stream, falx::cuda::non_blocking) == 0);
  sycl::queue adopted = sycl::make_queue<cuda>(stream, context);
  CHECK(sycl::get_native<cuda>(adopted) == stream);

  const auto value = shared_array<unsigned>(adopted, 1);
  Spinner spinner{own};
  step(adopted, value.get(), 1).wait();
  const sycl::event held =
      sycl::make_event<cuda>(sycl::get_native<cuda>(spinner.submit()), context);
  sycl::event after = step(adopted, value.get(), 2, {held});
  CHECK(!is_complete(after));
  spinner.open();
  after.wait();
  CHECK(value[0] == stepped(1, 2));
}

TEST_CASE("Waiting for a command does not wait for those after it", "[hardware]") {
  sycl::queue queue{in_order};
  const auto value = shared_array<unsigned>(queue, 1);
  Spinner spinner{queue};
  sycl::event kernel = step(queue, value.get(), 1);
  sycl::event fill = queue.fill(value.get(), 4U, 1);
  const sycl::event spinning = spinner.submit();
  kernel.wait();
  fill.wait();
  CHECK(!is_complete(spinning));
}

TEST_CASE("A range can have more groups than one grid", "[hardware]") {
  constexpr std::size_t groups = (std::size_t{1} << 31) + 5;
  sycl::queue queue;
  const auto seen = shared_array<std::size_t>(queue, 8);
  queue
      .parallel_for(sycl::nd_range<1>{groups * 4, 4},
                    [out = seen.get()](sycl::nd_item<1> item) {
                      const std::size_t from_end = groups - 1 - item.get_group(0);
                      if (from_end < 8 && item.get_local_id(0) == 3)
                        out[from_end] += item.get_global_id(0);
                    })
      .wait();
  for (std::size_t i = 0; i < 8; ++i) CHECK(seen[i] == (groups - i) * 4 - 1);
}

TEST_CASE("Atomics of the system's scope count with every operation") {
  sycl::queue queue;
  const auto whole = shared_array<long>(queue, 2);
  const auto real = shared_array<float>(queue, 1);
  queue
      .parallel_for(1000,
                    [w = whole.get(), r = real.get()](std::size_t i) {
                      constexpr auto order = sycl::memory_order::seq_cst;
                      constexpr auto scope = sycl::memory_scope::system;
                      sycl::atomic_ref<long, order, scope>{w[0]} -= 3;
                      sycl::atomic_ref<long, order, scope>{w[1]}.fetch_min(-static_cast<long>(i));
                      sycl::atomic_ref<float, order, scope>{* r} += 0.5F;
                    })
      .wait();
  CHECK(whole[0] == -3000);
  CHECK(whole[1] == -999);
  CHECK(real[0] == 500);
}

// After it the process cannot use the GPU, so it runs only when it is named.
TEST_CASE("A fault names its kernel among others", "[.fault]") {
  sycl::queue queue{rethrow_first, in_order};
  auto* value = sycl::malloc_device<unsigned>(1, queue);
  const auto launch = [&](unsigned* target) {
    step(queue, value, 1);
    queue.single_task<class StrayStore>([=] { *target = 1; });
    step(queue, value, 2);
    queue.wait_and_throw();
  };
  launch(value);
  check_error(sycl::errc::runtime, {"StrayStore", "ILLEGAL_ADDRESS"}, [&] { launch(nullptr); });
  check_error(sycl::errc::runtime, {"Later", "StrayStore"},
              [&] { queue.single_task<class Later>([] {}); });
  check_error(sycl::errc::runtime, {"StrayStore"}, [&] { step(queue, value, 3); });
}

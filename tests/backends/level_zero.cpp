// The Level Zero backend on the test driver: what only that backend has, and failures.
#include <sycl/ext/oneapi/backend/level_zero.hpp>

#include "test_drivers.hpp"

using namespace falx::test;
using sycl::ext::oneapi::level_zero::ownership;

namespace {

constexpr auto level_zero = sycl::backend::ext_oneapi_level_zero;
constexpr std::uint32_t compute_ordinal = 1;

void fail_next(const char* function, ze_result_t result) {
  function_of<void(const char*, ze_result_t)>(level_zero_driver, "falx_test_fail_next")(function,
                                                                                        result);
}

template <typename Action>
std::size_t calls_during(const char* what, Action action) {
  return count_during(level_zero_driver, what, action);
}

/// A context that the program made with Level Zero.
struct Foreign {
  static sycl::context adopt(const sycl::device& device) {
    const ze_context_desc_t settings{ZE_STRUCTURE_TYPE_CONTEXT_DESC, nullptr, 0};
    ze_context_handle_t made = nullptr;
    zeContextCreate(sycl::get_native<level_zero>(device.get_platform()), &settings, &made);
    return sycl::make_context<level_zero>({made, {device}});
  }

  sycl::device device;
  sycl::context context = adopt(device);
  ze_device_handle_t native_device = sycl::get_native<level_zero>(device);
  ze_context_handle_t native_context = sycl::get_native<level_zero>(context);
};

}  // namespace

TEST_CASE("a GPU's tiles are sub-devices", "[level-zero]") {
  using Domain = sycl::info::partition_affinity_domain;
  constexpr auto by_domain = sycl::info::partition_property::partition_by_affinity_domain;
  const sycl::device whole;
  CHECK(whole.get_info<sycl::info::device::partition_max_sub_devices>() == 2);
  check_error(sycl::errc::feature_not_supported, {"partition_affinity_domains"},
              [&] { whole.create_sub_devices<by_domain>(Domain::L1_cache); });
  const auto tiles = whole.create_sub_devices<by_domain>(Domain::next_partitionable);
  REQUIRE(tiles.size() == 2);
  CHECK(tiles[1].get_info<sycl::info::device::parent_device>() == whole);
  CHECK(tiles[1].get_info<sycl::info::device::partition_type_affinity_domain>() == Domain::numa);
  CHECK(sycl::make_device<level_zero>(sycl::get_native<level_zero>(tiles[1])) == tiles[1]);

  sycl::queue first(tiles[0]);
  sycl::queue second(sycl::context(whole), tiles[1]);
  std::vector<unsigned> data{1};
  sycl::buffer buffer(data);
  step(first, buffer, 1);
  // The tiles reach each other, so the buffer goes straight across.
  CHECK(calls_during("zeCommandListAppendMemoryCopy", [&] { step(second, buffer, 2).wait(); }) ==
        1);
  CHECK(contents(buffer) == std::vector{stepped(stepped(1, 1), 2)});
}

TEST_CASE("events are pooled, and large copies use a copy engine", "[level-zero]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  std::vector<unsigned> data(100'000, 2);
  auto* memory = sycl::malloc_device<unsigned>(data.size(), queue);
  CHECK(calls_during("copies on the copy engine", [&] {
          queue.copy(data.data(), memory, data.size());
          step(queue, memory, 1);
          queue.copy(memory, data.data(), data.size()).wait();
        }) == 2);
  CHECK(data[0] == stepped(2, 1));
  const auto launch_many = [&] {
    for (int i = 0; i < 300; ++i) step(queue, memory, 1).wait();
  };
  CHECK(calls_during("zeEventCreate", launch_many) <= 2);
  sycl::free(memory, queue);
}

TEST_CASE("a driver's failure becomes the right error, and the queue goes on", "[level-zero]") {
  std::vector<std::exception_ptr> errors;
  sycl::queue queue(
      [&](const sycl::exception_list& list) { errors.assign(list.begin(), list.end()); });
  const auto value = shared_array<unsigned>(queue, 1);
  step(queue, value.get(), 1).wait();

  const auto [function, result, code] = GENERATE(table<const char*, ze_result_t, sycl::errc>({
      {"zeCommandListAppendLaunchKernel", ZE_RESULT_ERROR_DEVICE_LOST, sycl::errc::runtime},
      {"zeEventHostReset", ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, sycl::errc::memory_allocation},
      {"zeKernelSetGroupSize", ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION, sycl::errc::nd_range},
      {"zeKernelSetArgumentValue", ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE,
       sycl::errc::kernel_argument},
  }));
  fail_next(function, result);
  check_error(code, {"Level Zero", "ZE_RESULT_ERROR_"}, [&] { step(queue, value.get(), 9); });
  step(queue, value.get(), 2).wait_and_throw();
  CHECK(value[0] == stepped(1, 2));
  CHECK(errors.empty());
}

TEST_CASE("memory that the driver lacks is a null pointer", "[level-zero]") {
  const sycl::queue queue;
  constexpr std::size_t bytes = 100 << 20;
  sycl::free(sycl::malloc_device(1, queue), queue);
  fail_next(GENERATE("zeMemAllocDevice", "zeContextMakeMemoryResident"),
            ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
  CHECK(sycl::malloc_device(bytes, queue) == nullptr);
  CHECK(calls_during("zeMemFree", [&] { sycl::free(sycl::malloc_device(bytes, queue), queue); }) ==
        1);
}

TEST_CASE("a lost device is an asynchronous error", "[level-zero]") {
  std::vector<std::exception_ptr> errors;
  sycl::queue queue(
      [&](const sycl::exception_list& list) { errors.assign(list.begin(), list.end()); });
  const auto value = shared_array<unsigned>(queue, 1);
  sycl::event done = step(queue, value.get(), 1);
  zeEventHostSynchronize(sycl::get_native<level_zero>(done), UINT64_MAX);
  fail_next("zeEventHostSynchronize", ZE_RESULT_ERROR_DEVICE_LOST);
  done.wait_and_throw();
  REQUIRE(errors.size() == 1);
  check_error(sycl::errc::runtime, {"DEVICE_LOST", "Test GPU A"},
              [&] { std::rethrow_exception(errors[0]); });
}

TEST_CASE("SYCL's commands run on the program's own list or queue", "[level-zero]") {
  const Foreign foreign;
  ze_command_queue_desc_t settings{};  // NOLINT(bugprone-invalid-enum-default-initialization)
  settings.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC;
  settings.ordinal = compute_ordinal;
  sycl::backend_return_t<level_zero, sycl::queue> native;
  if (GENERATE(true, false))
    zeCommandListCreateImmediate(foreign.native_context, foreign.native_device, &settings,
                                 &native.emplace<1>());
  else
    zeCommandQueueCreate(foreign.native_context, foreign.native_device, &settings,
                         &native.emplace<0>());

  const char* destroy = native.index() == 0 ? "zeCommandQueueDestroy" : "zeCommandListDestroy";
  const auto use = [&](ownership owner) {
    sycl::queue queue = sycl::make_queue<level_zero>(
        {native, foreign.device, owner, sycl::property::queue::in_order{}}, foreign.context);
    CHECK(queue.is_in_order());
    CHECK(sycl::get_native<level_zero>(queue) == native);
    const auto value = shared_array<unsigned>(queue, 1);
    queue.fill(value.get(), 5U, 1);
    step(queue, value.get(), 2).wait();
    CHECK(value[0] == stepped(5, 2));
  };
  CHECK(calls_during(destroy, [&] { use(ownership::keep); }) == 0);
  CHECK(calls_during(destroy, [&] { use(ownership::transfer); }) == 1);
}

TEST_CASE("Level Zero events cross in both directions", "[level-zero]") {
  const Foreign foreign;
  const ze_event_pool_desc_t pool_settings{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
                                           ZE_EVENT_POOL_FLAG_HOST_VISIBLE, 1};
  const ze_event_desc_t settings{ZE_STRUCTURE_TYPE_EVENT_DESC, nullptr, 0, 0, 0};
  ze_event_pool_handle_t pool = nullptr;
  ze_event_handle_t gate = nullptr;
  zeEventPoolCreate(foreign.native_context, &pool_settings, 0, nullptr, &pool);
  zeEventCreate(pool, &settings, &gate);

  sycl::queue queue(foreign.context, foreign.device);
  const auto value = shared_array<unsigned>(queue, 1);
  const sycl::event opened = sycl::make_event<level_zero>({gate}, foreign.context);
  CHECK(sycl::get_native<level_zero>(opened) == gate);
  ze_event_handle_t held = sycl::get_native<level_zero>(step(queue, value.get(), 1, {opened}));
  CHECK(zeEventQueryStatus(held) == ZE_RESULT_NOT_READY);
  zeEventHostSignal(gate);
  zeEventHostSynchronize(held, UINT64_MAX);
  CHECK(value[0] == 1);
}

TEST_CASE("an allocation becomes a buffer, and a host task borrows it", "[level-zero]") {
  const Foreign foreign;
  const ze_host_mem_alloc_desc_t settings{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC, nullptr, 0};
  void* memory = nullptr;
  zeMemAllocHost(foreign.native_context, &settings, 2 * sizeof(unsigned), 4, &memory);
  const std::span values(static_cast<unsigned*>(memory), 2);
  std::ranges::fill(values, 1U);
  {
    auto buffer =
        sycl::make_buffer<level_zero, unsigned>({memory, ownership::keep}, foreign.context);
    sycl::queue queue =
        GENERATE(true, false) ? sycl::queue(foreign.context, foreign.device) : sycl::queue();
    step(queue, buffer, 0);
    queue.submit([&](sycl::handler& h) {
      h.host_task([all = sycl::accessor(buffer, h)](sycl::interop_handle handle) {
        constexpr unsigned pattern = 8;
        zeCommandListAppendMemoryFill(std::get<1>(handle.get_native_queue<level_zero>()),
                                      handle.get_native_mem<level_zero>(all), &pattern,
                                      sizeof pattern, sizeof pattern, nullptr, 0, nullptr);
      });
    });
    step(queue, buffer, 1);
  }
  CHECK(std::ranges::equal(values, std::array{25U, 10U}));
  CHECK(zeMemFree(foreign.native_context, memory) == ZE_RESULT_SUCCESS);
}

TEST_CASE("the program's own module and kernel become SYCL's", "[level-zero]") {
  const Foreign foreign;
  const std::vector<std::byte> bytes = module_bytes();
  const ze_module_desc_t settings{ZE_STRUCTURE_TYPE_MODULE_DESC,
                                  nullptr,
                                  ZE_MODULE_FORMAT_IL_SPIRV,
                                  bytes.size(),
                                  reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                  "",
                                  nullptr};
  const ze_kernel_desc_t name{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, "add"};
  ze_module_handle_t module = nullptr;
  ze_kernel_handle_t native = nullptr;
  zeModuleCreate(foreign.native_context, foreign.native_device, &settings, &module, nullptr);
  zeKernelCreate(module, &name, &native);

  sycl::queue queue(foreign.context, foreign.device);
  const auto value = shared_array<unsigned>(queue, 1);
  CHECK(calls_during("zeModuleDestroy", [&] {
          const auto bundle = sycl::make_kernel_bundle<level_zero, sycl::bundle_state::executable>(
              {module}, foreign.context);
          const auto kernel = sycl::make_kernel<level_zero>({bundle, native}, foreign.context);
          CHECK(sycl::get_native<level_zero>(bundle) == std::vector{module});
          CHECK(sycl::get_native<level_zero>(kernel) == native);
          queue.submit([&](sycl::handler& h) {
            h.set_args(value.get(), 4U);
            h.single_task(kernel);
          });
          queue.wait();
        }) == 1);
  CHECK(value[0] == 4);
}

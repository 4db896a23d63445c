#include "support/runtime.hpp"

#include <unordered_set>

using namespace falx::test;
namespace info = sycl::info;

TEST_CASE("the default device belongs to a listed platform", "[device][smoke]") {
  const sycl::device device;
  CHECK(device == sycl::queue().get_device());
  CHECK(device == sycl::device(sycl::default_selector_v));
  CHECK(device.get_platform() == sycl::platform());
  CHECK(device.get_info<info::device::platform>() == device.get_platform());
  CHECK(device.get_backend() == device.get_platform().get_backend());
  CHECK(sycl::device::get_devices(info::device_type::automatic) == std::vector{device});

  std::vector<sycl::device> listed;
  for (const auto& platform : sycl::platform::get_platforms()) {
    CHECK(!platform.get_info<info::platform::name>().empty());
    for (const auto& member : platform.get_devices()) listed.push_back(member);
  }
  CHECK(listed == sycl::device::get_devices());
  CHECK(std::unordered_set(listed.begin(), listed.end()).count(device) == 1);
}

TEST_CASE("a device's answers agree with each other", "[device]") {
  const sycl::device device;
  const auto aspects = device.get_info<info::device::aspects>();
  for (int value = 0; value <= static_cast<int>(sycl::aspect::usm_system_allocations); ++value) {
    const auto aspect = static_cast<sycl::aspect>(value);
    CHECK(device.has(aspect) == (std::count(aspects.begin(), aspects.end(), aspect) == 1));
  }
  CHECK(device.is_cpu() + device.is_gpu() + device.is_accelerator() == 1);
  CHECK(device.is_gpu() ==
        (device.get_info<info::device::device_type>() == info::device_type::gpu));
  CHECK(device.has(sycl::aspect::fp16) != device.get_info<info::device::half_fp_config>().empty());
  CHECK(device.has(sycl::aspect::fp64) ==
        (device.get_info<info::device::native_vector_width_double>() != 0));

  const auto sizes = device.get_info<info::device::max_work_item_sizes<3>>();
  CHECK(device.get_info<info::device::max_work_item_sizes<1>>()[0] == sizes[2]);
  CHECK(sizes[2] <= device.get_info<info::device::max_work_group_size>());
  CHECK(device.get_info<info::device::max_compute_units>() >= 1);
  CHECK(device.get_info<info::device::max_mem_alloc_size>() <=
        device.get_info<info::device::global_mem_size>());

  CHECK(device.get_info<info::device::partition_properties>().empty() ==
        (device.get_info<info::device::partition_max_sub_devices>() == 0));
  check_error(sycl::errc::feature_not_supported, {"sub-devices"},
              [&] { device.create_sub_devices<info::partition_property::partition_equally>(1); });
}

TEST_CASE("selectors choose by score", "[device]") {
  const sycl::device last = sycl::device::get_devices().back();
  CHECK(sycl::device([&](const sycl::device& each) { return each == last ? 2 : 1; }) == last);
  CHECK(sycl::device([](const sycl::device&) { return 0; }) == sycl::device());
  CHECK(sycl::device(sycl::aspect_selector<sycl::aspect::queue_profiling>()) == sycl::device());
  CHECK(sycl::device(sycl::aspect_selector(sycl::aspect::usm_device_allocations)) ==
        sycl::device());
  CHECK((sycl::cpu_selector_v(last) >= 0) == last.is_cpu());
  CHECK((sycl::gpu_selector_v(last) >= 0) == last.is_gpu());

  check_error(
      sycl::errc::runtime, {"rejected every device", last.get_info<info::device::name>()},
      [] { return sycl::queue(sycl::aspect_selector({}, {sycl::aspect::queue_profiling})); });
  if (sycl::device::get_devices(info::device_type::gpu).empty()) {
    check_error(sycl::errc::runtime, {"no GPU device", "FALX_DEVICE_TYPE=gpu"},
                [] { return sycl::queue(sycl::gpu_selector_v); });
  }
}

TEST_CASE("contexts hold devices of one platform", "[device]") {
  const sycl::device device;
  const sycl::context context(device);
  CHECK(context.get_info<info::context::devices>() == std::vector{device});
  CHECK(context.get_platform() == device.get_platform());
  CHECK(context.get_info<info::context::atomic_memory_order_capabilities>() ==
        device.get_info<info::device::atomic_memory_order_capabilities>());
  CHECK(context != sycl::context(device));
  CHECK(sycl::queue(context, device).get_context() == context);
  CHECK(sycl::queue().get_context() == sycl::queue().get_context());

  check_error(sycl::errc::invalid, {"at least one device"},
              [] { return sycl::context(std::vector<sycl::device>()); });
  for (const auto& other : sycl::device::get_devices()) {
    if (other.get_platform() == device.get_platform()) continue;
    check_error(sycl::errc::invalid, {"different platforms"},
                [&] { return sycl::context(std::vector{device, other}); });
    check_error(sycl::errc::invalid, {"does not contain"},
                [&] { return sycl::queue(context, other); });
  }
}

TEST_CASE("objects answer for their properties", "[device]") {
  namespace property = sycl::property;
  STATIC_REQUIRE(sycl::is_property_of_v<property::queue::in_order, sycl::queue>);
  STATIC_REQUIRE(sycl::is_property_of_v<property::no_init, sycl::accessor<int>>);
  STATIC_REQUIRE(!sycl::is_property_of_v<property::no_init, sycl::buffer<int>>);
  STATIC_REQUIRE(!sycl::is_property_v<int>);

  const sycl::queue queue{property::queue::in_order()};
  CHECK(queue.is_in_order());
  CHECK(queue.has_property<property::queue::in_order>());
  CHECK(!queue.has_property<property::queue::enable_profiling>());
  check_error(sycl::errc::invalid, {"has_property"},
              [&] { queue.get_property<property::queue::enable_profiling>(); });
}

TEST_CASE("an exception carries its code, its text and its context", "[device]") {
  const sycl::exception plain(sycl::errc::nd_range, "words");
  CHECK(plain.code() == sycl::errc::nd_range);
  CHECK(std::string(plain.category().name()) == "sycl");
  CHECK(std::string(plain.what()) == "words");
  check_error(sycl::errc::invalid, {"has_context"}, [&] { plain.get_context(); });

  const sycl::context context;
  CHECK(sycl::exception(context, sycl::errc::runtime).get_context() == context);
}

TEST_CASE("A kernel gets the largest sub-group size that the device lists", "[host]") {
  sycl::queue queue;
  const auto sizes = queue.get_device().get_info<sycl::info::device::sub_group_sizes>();
  auto* seen = sycl::malloc_shared<std::size_t>(1, queue);
  queue.parallel_for(sycl::nd_range<1>{128, 128}, [=](sycl::nd_item<1> item) {
    if (item.get_global_id(0) == 0) *seen = item.get_sub_group().get_max_local_range()[0];
  });
  queue.wait();
  CHECK(*seen == *std::ranges::max_element(sizes));
  sycl::free(seen, queue);
}

TEST_CASE("each platform has a default device and a default context", "[device]") {
  const auto platforms = sycl::platform::get_platforms();
  CHECK(sycl::device::get_devices(info::device_type::automatic).size() == platforms.size());
  CHECK(sycl::device::get_devices(info::device_type::host).empty());
  CHECK(sycl::platform().khr_get_default_context() == sycl::queue().get_context());
  CHECK(sycl::platform().khr_get_default_context().get_devices() == sycl::platform().get_devices());
}

TEST_CASE("a device's limits meet what SYCL demands", "[device]") {
  const sycl::device device;
  CHECK(device.get_info<info::device::max_constant_args>() >= 8);
  CHECK(device.get_info<info::device::image_support>() == device.has(sycl::aspect::image));
  CHECK(device.get_info<info::device::built_in_kernels>().empty());
  check_error(sycl::errc::invalid, {"not a sub-device"},
              [&] { device.get_info<info::device::parent_device>(); });

  const auto fences = device.get_info<info::device::atomic_fence_scope_capabilities>();
  const auto atomics = device.get_info<info::device::atomic_memory_scope_capabilities>();
  CHECK(std::ranges::count(fences, sycl::memory_scope::work_item) == 1);
  CHECK(std::ranges::count(atomics, sycl::memory_scope::work_item) == 0);

  const auto groups = device.get_info<sycl::khr::info::device::max_work_group_range_size>();
  CHECK(groups >= 65535);
  CHECK(device.get_info<sycl::khr::info::device::max_work_group_range<2>>() ==
        sycl::range(groups, groups));
}

TEST_CASE("a device keeps denormals if it says so", "[device]") {
  sycl::queue queue;
  const auto config = queue.get_device().get_info<info::device::single_fp_config>();
  const auto value = shared_array<float>(queue, 1);
  value[0] = std::numeric_limits<float>::min();
  queue.single_task([x = value.get()] { *x *= 0.5F; }).wait();
  CHECK((value[0] != 0) == (std::ranges::count(config, info::fp_config::denorm) == 1));
}

TEST_CASE("an OpenCL device passes on its driver's answers", "[device][opencl]") {
  const sycl::device device;
  CHECK_THAT(device.get_info<info::device::profile>(), ContainsSubstring("_PROFILE"));
  CHECK(device.get_info<info::device::execution_capabilities>().front() ==
        info::execution_capability::exec_kernel);
  CHECK(device.get_info<info::device::printf_buffer_size>() != 0);
  CHECK(device.has_extension("cl_khr_byte_addressable_store"));
  CHECK(!device.has_extension("cl_khr_byte"));
  CHECK(device.get_platform().has_extension("cl_khr_icd"));
  CHECK(sycl::queue().get_backend_info<info::device::version>().starts_with("OpenCL "));
  CHECK(sycl::context().get_backend_info<info::platform::version>() ==
        sycl::platform().get_info<info::platform::version>());
}

TEST_CASE("the host refuses OpenCL's queries", "[device][host]") {
  const sycl::device device;
  CHECK(device.get_info<info::device::extensions>().empty());
  check_error(sycl::errc::invalid, {"only OpenCL", "get_backend"},
              [&] { device.get_info<info::device::profile>(); });
  check_error(sycl::errc::backend_mismatch, {"opencl backend", "host backend"},
              [] { sycl::event().get_backend_info<info::device::version>(); });
}

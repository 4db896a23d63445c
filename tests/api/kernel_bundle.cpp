#include "support/runtime.hpp"

#include <unordered_set>

namespace {

using falx::test::check_error;
using falx::test::shared_array;
using sycl::bundle_state;
using sycl::errc;

struct Store {
  int* to;
  void operator()() const { *to = 7; }
};

class Lookup;
class NeverLaunched;
class NoKernel;
class Sum;

struct ForAccelerators {
  [[sycl::device_has(sycl::aspect::accelerator)]] void operator()() const {}
};

struct Tiled {
  [[sycl::reqd_work_group_size(4, 8), sycl::reqd_sub_group_size(8)]] void operator()(
      sycl::nd_item<2>) const {}
};

[[maybe_unused]] void define_kernels(sycl::queue& queue, int* data) {
  queue.single_task<NeverLaunched>([] {});
  queue.single_task<Lookup>([=] {
    int table[64];
    for (int i = 0; i < 64; ++i) table[i] = data[i];
    *data = table[*data];
  });
}

}  // namespace

TEST_CASE("A kernel's id comes from its name or its function object", "[smoke][plugin]") {
  const auto all = sycl::get_kernel_ids();
  const sycl::kernel_id store = sycl::get_kernel_id<Store>();
  CHECK(std::count(all.begin(), all.end(), store) == 1);
  CHECK(std::count(all.begin(), all.end(), sycl::get_kernel_id<NeverLaunched>()) == 1);
  CHECK(std::unordered_set(all.begin(), all.end()).size() == all.size());
  CHECK_THAT(store.get_name(), ContainsSubstring("Store"));
  for (const auto& id : all) REQUIRE_THAT(id.get_name(), !ContainsSubstring("FinishReduction"));
  check_error(errc::invalid, {"names no kernel"}, [] { sycl::get_kernel_id<NoKernel>(); });
}

TEST_CASE("A command group launches only the kernels of its bundle", "[smoke][plugin]") {
  sycl::queue queue;
  const auto data = shared_array<int>(queue, 2);
  int* const values = data.get();
  const auto bundle = sycl::get_kernel_bundle<bundle_state::executable>(
      queue.get_context(), {sycl::get_kernel_id<Store>(), sycl::get_kernel_id<Sum>()});

  queue.submit([&](sycl::handler& h) {
    h.use_kernel_bundle(bundle);
    h.single_task(Store{values});
  });
  queue.submit([&](sycl::handler& h) {
    h.use_kernel_bundle(bundle);
    h.parallel_for<Sum>(sycl::range{5}, sycl::reduction(values + 1, sycl::plus<>()),
                        [](sycl::id<1> i, auto& sum) { sum += i; });
  });
  queue.wait();
  CHECK(values[0] == 7);
  CHECK(values[1] == 10);

  check_error(errc::kernel_not_supported, {"Tiled", "lacks that kernel"}, [&] {
    queue.submit([&](sycl::handler& h) {
      h.use_kernel_bundle(bundle);
      h.parallel_for(sycl::nd_range<2>({4, 8}, {4, 8}), Tiled{});
    });
  });
  sycl::queue other(sycl::context(queue.get_device()), queue.get_device());
  check_error(errc::invalid, {"another context"},
              [&] { other.submit([&](sycl::handler& h) { h.use_kernel_bundle(bundle); }); });
  check_error(errc::invalid, {"Store", "written in SYCL"}, [&] {
    queue.submit([&](sycl::handler& h) { h.parallel_for(1, bundle.get_kernel<Store>()); });
  });
}

TEST_CASE("Bundles are selected, joined, compiled and linked", "[plugin]") {
  const sycl::context context;
  const sycl::kernel_id store = sycl::get_kernel_id<Store>();
  const auto first = sycl::get_kernel_bundle<Store, bundle_state::input>(context);
  const auto second = sycl::get_kernel_bundle<NeverLaunched, bundle_state::input>(context);
  const auto selected = sycl::get_kernel_bundle<bundle_state::input>(
      context, [&](const auto& image) { return image.has_kernel(store); });
  CHECK(selected == first);
  CHECK(selected != second);

  const auto both = sycl::join<bundle_state::input>({first, second, selected});
  CHECK(both.end() - both.begin() == 2);
  const auto linked = sycl::link({sycl::compile(second), sycl::compile(first)});
  CHECK(linked == sycl::build(both));
  CHECK(linked.get_kernel(store).get_kernel_bundle() == linked);
  CHECK(linked.get_kernel(store) != linked.get_kernel<NeverLaunched>());

  check_error(errc::invalid, {"does not contain", "Lookup"}, [&] { linked.get_kernel<Lookup>(); });
  check_error(errc::invalid, {"at least one device"},
              [&] { sycl::build(first, std::vector<sycl::device>()); });
  check_error(errc::invalid, {"different contexts"}, [&] {
    sycl::join<bundle_state::input>(
        {first, sycl::get_kernel_bundle<Store, bundle_state::input>(sycl::context())});
  });
}

TEST_CASE("A kernel that needs more than the device has is in no bundle", "[plugin]") {
  sycl::queue queue;
  const sycl::context context = queue.get_context();
  check_error(errc::kernel_not_supported, {"aspect::accelerator"},
              [&] { queue.single_task(ForAccelerators{}); });
  CHECK(sycl::is_compatible<Store>(queue.get_device()));
  CHECK_FALSE(sycl::is_compatible<ForAccelerators>(queue.get_device()));
  CHECK_FALSE(sycl::has_kernel_bundle<ForAccelerators, bundle_state::executable>(context));

  const auto all = sycl::get_kernel_bundle<bundle_state::executable>(context);
  CHECK(all.has_kernel<Store>());
  CHECK_FALSE(all.has_kernel<ForAccelerators>());
  check_error(errc::invalid, {"ForAccelerators", "is_compatible"},
              [&] { sycl::get_kernel_bundle<ForAccelerators, bundle_state::object>(context); });
}

TEST_CASE("A kernel reports its attributes and its needs", "[plugin]") {
  namespace on_device = sycl::info::kernel_device_specific;
  const sycl::device device;
  const auto all = sycl::get_kernel_bundle<bundle_state::executable>(sycl::context(device));

  const sycl::kernel tiled = all.get_kernel<Tiled>();
  CHECK(tiled.get_info<sycl::info::kernel::attributes>() ==
        "reqd_work_group_size(4,8) reqd_sub_group_size(8)");
  CHECK((tiled.get_info<on_device::compile_work_group_size>(device) == sycl::range<3>(4, 8, 1)));
  CHECK(tiled.get_info<on_device::work_group_size>(device) == 32);
  CHECK(tiled.get_info<on_device::max_sub_group_size>(device) == 8);
  CHECK(tiled.get_info<on_device::compile_num_sub_groups>(device) == 4);

  const sycl::kernel lookup = all.get_kernel<Lookup>();
  CHECK(lookup.get_info<on_device::private_mem_size>(device) == 64 * sizeof(int));
  CHECK(lookup.get_info<on_device::compile_sub_group_size>(device) == 0);
  CHECK(lookup.get_info<on_device::work_group_size>(device) <=
        device.get_info<sycl::info::device::max_work_group_size>());
  check_error(errc::invalid, {"num_args"},
              [&] { lookup.get_info<sycl::info::kernel::num_args>(); });
}

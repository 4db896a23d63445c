// Getting, joining, compiling and linking kernel bundles.
#include "runtime/devices/context.hpp"
#include "runtime/error.hpp"
#include "runtime/foreign/sources.hpp"
#include "runtime/interop/kernels.hpp"
#include "runtime/kernels/binding.hpp"
#include "runtime/kernels/bundle.hpp"
#include "runtime/kernels/compatibility.hpp"
#include "runtime/kernels/directory.hpp"
#include "runtime/private.hpp"

#include <algorithm>
#include <unordered_set>

namespace falx {
namespace {

using sycl::bundle_state;
using sycl::errc;
using Devices = BundleHandle::Devices;

Devices each_once(const Devices& devices) {
  if (devices.empty()) fail(errc::invalid, "a kernel bundle needs at least one device.");
  Devices distinct;
  for (const sycl::device& device : devices) {
    if (!std::ranges::contains(distinct, device)) distinct.push_back(device);
  }
  return distinct;
}

bool runs_on_any(const sycl::kernel_id& id, const Devices& devices) {
  return std::ranges::any_of(
      devices, [&](const sycl::device& device) { return sycl::is_compatible({id}, device); });
}

void drop_repeated(std::vector<BundledKernel>& kernels) {
  std::unordered_set<sycl::kernel_id> seen;
  std::erase_if(kernels,
                [&](const BundledKernel& kernel) { return !seen.insert(kernel.id).second; });
}

template <typename T, typename Key = std::identity>
void add_missing(std::vector<T>& all, const std::vector<T>& more, Key key = {}) {
  for (const T& item : more) {
    if (!std::ranges::contains(all, std::invoke(key, item), key)) all.push_back(item);
  }
}

/// Of all `bundles`, with the devices of the first. There is at least one.
BundleContents unite(const std::vector<BundleHandle>& bundles) {
  BundleContents all = state_of(bundles.front());
  for (const BundleHandle& bundle : std::span(bundles).subspan(1)) {
    const BundleState& more = state_of(bundle);
    if (more.context != all.context) {
      fail(
          errc::invalid,
          "kernel bundles of different contexts cannot be joined or linked. Get them all for one.");
    }
    const bool is_first = all.kernels.empty();
    all.kernels.insert(all.kernels.end(), more.kernels.begin(), more.kernels.end());
    add_missing(all.programs, more.programs);
    add_missing(all.sources, more.sources);
    add_missing(all.named, more.named, &BundledKernel::foreign);
    all.constants.complete_from(more.constants);
    if (!more.kernels.empty()) all.is_chosen = more.is_chosen && (all.is_chosen || is_first);
  }
  drop_repeated(all.kernels);
  return all;
}

/// What `bundles` have for `devices`.
BundleContents narrow(const std::vector<BundleHandle>& bundles, const Devices& devices) {
  if (bundles.empty()) fail(errc::invalid, "sycl::link needs at least one kernel bundle.");
  BundleContents contents = unite(bundles);
  contents.devices = each_once(devices);
  for (const BundleHandle& bundle : bundles) {
    for (const sycl::device& device : devices) {
      if (std::ranges::contains(state_of(bundle).devices, device)) continue;
      fail(errc::invalid, text("the kernel bundle is not for '", state_of(device).info().name,
                               "'. Use a device from kernel_bundle::get_devices."));
    }
  }
  std::erase_if(contents.kernels,
                [&](const BundledKernel& kernel) { return !runs_on_any(kernel.id, devices); });
  return contents;
}

}  // namespace

BundleHandle make_bundle(bundle_state state, BundleContents contents) {
  native::advance_programs(contents, state);
  if (state == bundle_state::executable && contents.is_chosen) {
    for (const BundledKernel& kernel : contents.kernels) load(kernel, contents);
  }
  return BundleHandle(std::make_shared<BundleState>(state, std::move(contents)));
}

Devices devices_of(const BundleQuery& query) {
  for (const sycl::device& device : query.devices)
    state_of(query.context).check_contains(state_of(device));
  return each_once(query.devices);
}

std::vector<backend::Kernel*> load(const BundledKernel& kernel, const BundleContents& bundle) {
  std::vector<backend::Kernel*> loaded;
  for (const sycl::device& member : bundle.devices) {
    DeviceState& device = state_of(bundle.context).working_device(state_of(member));
    for (KernelDescriptor* descriptor : descriptors_of(kernel.id)) {
      if (is_compatible(*descriptor, device))
        loaded.push_back(
            &bind_kernel(*descriptor, device, kernel.constants, &kernel).record.on(device));
    }
  }
  return loaded;
}

// Every device has an online compiler and linker, so each kernel is there in each state.
bool has_bundle(const BundleQuery& query) {
  const Devices devices = devices_of(query);
  const auto runs = [&](const sycl::kernel_id& id) { return runs_on_any(id, devices); };
  return query.kernels != nullptr ? std::ranges::all_of(*query.kernels, runs)
                                  : std::ranges::any_of(sycl::get_kernel_ids(), runs);
}

BundleHandle select_bundle(const BundleQuery& query,
                           const std::function<bool(const sycl::kernel_id&)>& select) {
  BundleContents contents{query.context, devices_of(query)};
  for (const sycl::kernel_id& id : sycl::get_kernel_ids()) {
    if (runs_on_any(id, contents.devices) && select(id)) contents.kernels.push_back({id});
  }
  return make_bundle(query.state, std::move(contents));
}

BundleHandle get_bundle(const BundleQuery& query) {
  if (query.kernels == nullptr) return select_bundle(query, [](const auto&) { return true; });
  BundleContents contents{query.context, devices_of(query)};
  contents.is_chosen = true;
  for (const sycl::kernel_id& id : *query.kernels) {
    if (!runs_on_any(id, contents.devices)) {
      fail(errc::invalid, text("'", id.get_name(), "' can run on none of the devices of the ",
                               "kernel bundle. Ask sycl::is_compatible first."));
    }
    contents.kernels.push_back({id});
  }
  drop_repeated(contents.kernels);
  return make_bundle(query.state, std::move(contents));
}

BundleHandle join_bundles(bundle_state state, const std::vector<BundleHandle>& bundles) {
  if (bundles.empty()) {
    const sycl::context context;
    return make_bundle(state, {context, context.get_devices()});
  }
  BundleContents contents = unite(bundles);
  for (const BundleHandle& bundle : bundles) {
    if (!std::ranges::is_permutation(state_of(bundle).devices, contents.devices))
      fail(errc::invalid,
           "kernel bundles for different devices cannot be joined. Get them all for the same.");
  }
  return make_bundle(state, std::move(contents));
}

}  // namespace falx

namespace sycl {

using falx::Private;
using InputBundle = kernel_bundle<bundle_state::input>;
using ObjectBundle = kernel_bundle<bundle_state::object>;
using ExecutableBundle = kernel_bundle<bundle_state::executable>;

ObjectBundle compile(const InputBundle& inputBundle, const std::vector<device>& devs,
                     const property_list&) {
  falx::BundleContents contents = falx::narrow({inputBundle}, devs);
  for (falx::BundledKernel& kernel : contents.kernels) kernel.constants = contents.constants;
  return Private::make<ObjectBundle>(falx::make_bundle(bundle_state::object, std::move(contents)));
}

ObjectBundle compile(const InputBundle& inputBundle, const property_list& propList) {
  return compile(inputBundle, inputBundle.get_devices(), propList);
}

ExecutableBundle link(const std::vector<ObjectBundle>& objectBundles,
                      const std::vector<device>& devs, const property_list&) {
  falx::BundleContents contents = falx::narrow({objectBundles.begin(), objectBundles.end()}, devs);
  falx::link_sources(contents);
  return Private::make<ExecutableBundle>(
      falx::make_bundle(bundle_state::executable, std::move(contents)));
}

ExecutableBundle link(const std::vector<ObjectBundle>& objectBundles,
                      const property_list& propList) {
  std::vector<device> common;
  if (!objectBundles.empty()) common = objectBundles.front().get_devices();
  for (const ObjectBundle& bundle : objectBundles) {
    std::erase_if(common, [&](const device& each) {
      return !std::ranges::contains(bundle.get_devices(), each);
    });
  }
  return link(objectBundles, common, propList);
}

ExecutableBundle link(const ObjectBundle& objectBundle, const std::vector<device>& devs,
                      const property_list& propList) {
  return link(std::vector{objectBundle}, devs, propList);
}

ExecutableBundle link(const ObjectBundle& objectBundle, const property_list& propList) {
  return link(objectBundle, objectBundle.get_devices(), propList);
}

ExecutableBundle build(const InputBundle& inputBundle, const std::vector<device>& devs,
                       const property_list& propList) {
  return link(compile(inputBundle, devs, propList), propList);
}

ExecutableBundle build(const InputBundle& inputBundle, const property_list& propList) {
  return build(inputBundle, inputBundle.get_devices(), propList);
}

}  // namespace sycl

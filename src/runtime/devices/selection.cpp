#include <sycl/device_selector.hpp>

#include "runtime/devices/discovery.hpp"
#include "runtime/error.hpp"
#include "runtime/private.hpp"
#include "runtime/settings.hpp"

#include <algorithm>

namespace sycl::detail {
namespace {

using info::device_type;

std::string_view remedy_for_missing(device_type type) {
  if (type == device_type::gpu) return " Set FALX_DEVICE_TYPE=gpu to let a CPU answer as a GPU.";
  if (type == device_type::cpu && falx::settings().device_type == falx::DeviceTypeSetting::gpu) {
    return " Unset FALX_DEVICE_TYPE, which makes CPUs answer as GPUs.";
  }
  return "";
}

}  // namespace

int TypeSelector::operator()(const device& candidate) const {
  const falx::DeviceState& state = falx::state_of(candidate);
  if (type_ != device_type::automatic && !state.is_of_type(type_)) return -1;
  if (&state == &falx::default_device()) return 300;
  return state.info().type == falx::backend::DeviceType::gpu ? 200 : 100;
}

device TypeSelector::select_device() const {
  if (falx::default_device().is_of_type(type_)) return {};
  if (device::get_devices(type_).empty()) {
    falx::fail(
        errc::runtime,
        falx::text("there is no ", falx::spelling(type_), " device, only ", falx::list_devices(),
                   ". falx-info tells what was left out and why.", remedy_for_missing(type_)));
  }
  return select_by_score(*this);
}

int AspectSelector::operator()(const device& candidate) const {
  const auto has = [&](aspect each) { return candidate.has(each); };
  const bool fits = std::ranges::all_of(wanted, has) && std::ranges::none_of(denied, has);
  return fits ? default_selector_v(candidate) : -1;
}

device select_by_score(const std::function<int(const device&)>& selector) {
  const device preferred;
  device best = preferred;
  int best_score = -1;
  for (const device& candidate : device::get_devices()) {
    const int score = selector(candidate);
    if (score > best_score || (score == best_score && candidate == preferred)) {
      best = candidate;
      best_score = score;
    }
  }
  if (best_score < 0) {
    falx::fail(errc::runtime,
               falx::text("the device selector rejected every device: ", falx::list_devices(),
                          ". falx-info tells what was left out and why."));
  }
  return best;
}

}  // namespace sycl::detail

sycl::detail::AspectSelector sycl::aspect_selector(const std::vector<aspect>& aspectList) {
  return {aspectList, {}};
}

sycl::detail::AspectSelector sycl::aspect_selector(const std::vector<aspect>& aspectList,
                                                   const std::vector<aspect>& denyList) {
  return {aspectList, denyList};
}

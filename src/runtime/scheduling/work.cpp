#include "runtime/scheduling/work.hpp"

#include <algorithm>

namespace falx {

bool PlainLaunches::can_hold(std::span<const Operation> added) {
  const auto* launch = added.size() == 1 ? std::get_if<backend::Launch>(&added.front()) : nullptr;
  return launch != nullptr && launch->buffers.empty() && launch->views.empty();
}

bool PlainLaunches::add(std::span<const Operation> added) {
  // They are issued at one go, while other threads wait to submit.
  constexpr std::size_t most = 256;
  if (!can_hold(added) || operations.size() == most) return false;
  auto launch = std::get<backend::Launch>(added.front());
  auto* copy =
      static_cast<std::byte*>(closures_.allocate(launch.closure.size(), launch.closure_alignment));
  std::ranges::copy(launch.closure, copy);
  launch.closure = {copy, launch.closure.size()};
  operations.emplace_back(launch);
  return true;
}

std::string_view name_of(const Operation& operation) {
  if (const auto* launch = std::get_if<backend::Launch>(&operation)) return launch->kernel.name();
  if (std::holds_alternative<Copy>(operation)) return "copy";
  if (std::holds_alternative<Fill>(operation)) return "fill";
  return std::holds_alternative<Prefetch>(operation) ? "prefetch" : "a driver's kernel";
}

backend::Ticket issue(const Operation& operation, backend::Stream& stream,
                      std::shared_ptr<backend::Timing> timing) {
  if (const auto* copy = std::get_if<Copy>(&operation)) {
    return stream.copy(copy->to, copy->from, copy->bytes, std::move(timing));
  }
  if (const auto* fill = std::get_if<Fill>(&operation)) {
    return stream.fill(fill->to, fill->pattern, fill->count, std::move(timing));
  }
  if (const auto* prefetch = std::get_if<Prefetch>(&operation)) {
    return stream.prefetch(prefetch->memory, prefetch->bytes, std::move(timing));
  }
  if (const auto* native = std::get_if<DriverLaunch>(&operation)) {
    return native->interop.launch(stream, native->launch, std::move(timing));
  }
  return stream.launch(std::get<backend::Launch>(operation), std::move(timing));
}

}  // namespace falx

#include "runtime/scheduling/work.hpp"

#include <algorithm>

namespace falx {

bool LoneLaunch::can_hold(const backend::Launch& launch) {
  return launch.closure.size() <= sizeof closure_ && launch.buffers.empty() &&
         launch.closure_alignment <= alignof(std::max_align_t);
}

LoneLaunch::LoneLaunch(backend::Launch launch) {
  std::ranges::copy(launch.closure, closure_.begin());
  launch.closure = std::span{closure_}.first(launch.closure.size());
  operations.emplace_back(launch);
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

#include "runtime/scheduling/work.hpp"

#include <cstring>

namespace falx {

std::span<std::byte> Work::store(const void* data, std::size_t bytes, std::size_t alignment) {
  void* copy = std::memcpy(arena_.allocate(bytes, alignment), data, bytes);
  return {static_cast<std::byte*>(copy), bytes};
}

void Work::clear() {
  operations.clear();
  mutexes.clear();
  resources.clear();
  stream_logs.clear();
  print_log = nullptr;
  arena_.release();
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

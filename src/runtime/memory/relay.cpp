#include "runtime/memory/relay.hpp"

#include "runtime/memory/allocations.hpp"

#include <algorithm>

namespace falx {
namespace {

/// Bounds the host memory that a copy takes.
constexpr std::size_t piece_bytes = std::size_t{8} << 20;

void relay(const Copy& copy, const DeviceState* target, const DeviceState* source) {
  if (source == nullptr || (target != nullptr && target->reaches(*source)))
    return target->copy_now(copy.to, copy.from, copy.bytes);
  if (target == nullptr || source->reaches(*target))
    return source->copy_now(copy.to, copy.from, copy.bytes);

  const auto piece = std::make_unique_for_overwrite<std::byte[]>(std::min(copy.bytes, piece_bytes));
  for (std::size_t done = 0; done < copy.bytes; done += piece_bytes) {
    const std::size_t bytes = std::min(copy.bytes - done, piece_bytes);
    source->copy_now(piece.get(), static_cast<const std::byte*>(copy.from) + done, bytes);
    target->copy_now(static_cast<std::byte*>(copy.to) + done, piece.get(), bytes);
  }
}

void relay(const Fill& fill, const DeviceState& target) {
  auto* to = static_cast<std::byte*>(fill.to);
  const std::size_t bytes = fill.pattern.size() * fill.count;
  target.copy_now(to, fill.pattern.data(), fill.pattern.size());
  for (std::size_t done = fill.pattern.size(); done < bytes; done *= 2)
    target.copy_now(to + done, to, std::min(done, bytes - done));
}

}  // namespace

bool needs_relay(std::span<const Operation> operations, const DeviceState& device) {
  if (operations.empty() || !allocations().has_keepers_besides(device)) return false;
  const auto is_beyond = [&](const void* pointer) {
    const DeviceState* keeper = allocations().keeper_of(pointer);
    return keeper != nullptr && !device.reaches(*keeper);
  };
  // All operations of a command are on the same allocations.
  if (const auto* copy = std::get_if<Copy>(&operations.front()))
    return is_beyond(copy->to) || is_beyond(copy->from);
  const auto* fill = std::get_if<Fill>(&operations.front());
  return fill != nullptr && is_beyond(fill->to);
}

void relay(const Operation& operation, const DeviceState* buffers) {
  const auto keeper_of = [&](const void* pointer) {
    const DeviceState* keeper = allocations().keeper_of(pointer);
    return keeper != nullptr ? keeper : buffers;
  };
  if (const auto* fill = std::get_if<Fill>(&operation)) return relay(*fill, *keeper_of(fill->to));
  const Copy& copy = std::get<Copy>(operation);
  relay(copy, keeper_of(copy.to), keeper_of(copy.from));
}

}  // namespace falx

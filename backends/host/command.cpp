#include "command.hpp"

#include "machine.hpp"
#include "runtime/error.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#ifdef __x86_64__
#include <emmintrin.h>
#endif

namespace falx::host {
namespace {

/// Writes lines without first reading them. memmove does so only if one call copies very much.
void copy_past_cache(std::byte* to, const std::byte* from, std::size_t bytes) {
  std::size_t done = 0;
#ifdef __x86_64__
  constexpr std::size_t step = sizeof(__m128i);
  done = std::min(-reinterpret_cast<std::uintptr_t>(to) % step, bytes);
  std::memmove(to, from, done);
  for (; bytes - done >= step; done += step) {
    _mm_stream_si128(reinterpret_cast<__m128i*>(to + done),
                     _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + done)));
  }
  _mm_sfence();
#endif
  std::memmove(to + done, from + done, bytes - done);
}

}  // namespace

std::optional<Nanoseconds> Cost::estimate(double items) const {
  const double per_item = per_item_.load(std::memory_order_relaxed);
  if (per_item == 0) return std::nullopt;
  return Nanoseconds{per_item * items};
}

void Cost::record(Nanoseconds time, double items) {
  const double per_item = time.count() / items;
  // Every submitting thread reads this, so noise is not worth a write.
  if (std::abs(per_item - per_item_.load(std::memory_order_relaxed)) > per_item / 4)
    per_item_.store(per_item, std::memory_order_relaxed);
}

std::uint64_t CompiledCode::use(const cpu::CompiledKernel& code) {
  kernel = &code;
  std::uint64_t tiles = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const std::uint64_t tile = code.tile[axis] != 0 ? code.tile[axis] : arguments.local_size[axis];
    tiles *= arguments.tile_count[axis] = divide_up(arguments.global_size[axis], tile);
  }
  return tiles;
}

void Command::prepare() {
  if (work.cost != nullptr) work.estimate = work.cost->estimate(work.items);
  auto* code = std::get_if<CompiledCode>(&work.action);
  if (code == nullptr || code->specializer == nullptr) return;
  if (const auto* better = code->specializer->choose(payload_, code->allocations))
    work.tiles = code->use(better->kernel());
}

void Command::finish(Clock::duration time) {
  if (work.cost != nullptr) work.cost->record(time, work.items);
  const auto* code = std::get_if<CompiledCode>(&work.action);
  if (code != nullptr && code->specializer != nullptr) code->specializer->record(time);
}

void Command::set_payload(std::span<const std::byte> bytes, std::size_t alignment) {
  if (bytes.empty()) return;
  if (storage_.size() < bytes.size() + alignment) storage_.resize(bytes.size() + alignment);
  void* start = storage_.data();
  std::size_t space = storage_.size();
  payload_ = {static_cast<std::byte*>(std::align(alignment, bytes.size(), start, space)),
              bytes.size()};
  std::ranges::copy(bytes, payload_.begin());
}

void Command::run(Workspace& workspace, std::uint64_t first_tile,
                  std::uint64_t last_tile) noexcept {
  try {
    const auto perform_tiles = [&](const auto& action) {
      return perform(action, workspace, first_tile, last_tile);
    };
    if (std::visit(perform_tiles, work.action) || failed_) return;
    fail(
        sycl::errc::kernel,
        text("a work-item of '", work.kernel_name, "' trapped: an assert failed, or it aborted or ",
             "threw. Its results are incomplete; FALX_DEBUG=1 names the line."));
  } catch (...) {
    if (!failed_.exchange(true)) failure_ = std::current_exception();
  }
}

std::exception_ptr Command::take_failure() {
  if (!failed_) return nullptr;
  failed_ = false;
  return std::exchange(failure_, nullptr);
}

bool Command::perform(const Copy& copy, Workspace&, std::uint64_t first, std::uint64_t last) const {
  const std::size_t start = first * transfer_tile_bytes;
  const std::size_t end = std::min(last * transfer_tile_bytes, copy.bytes);
  if (const std::uint64_t cache = machine().cache_bytes; cache != 0 && copy.bytes > cache) {
    copy_past_cache(copy.to + start, copy.from + start, end - start);
  } else {
    std::memmove(copy.to + start, copy.from + start, end - start);
  }
  return true;
}

bool Command::perform(const Fill& fill, Workspace&, std::uint64_t first, std::uint64_t last) const {
  std::byte* start = fill.to + first * fill.tile_bytes;
  const std::size_t bytes = std::min(last * fill.tile_bytes, fill.bytes) - first * fill.tile_bytes;
  if (std::ranges::count(payload_, payload_[0]) == std::ssize(payload_)) {
    std::memset(start, std::to_integer<int>(payload_[0]), bytes);
    return true;
  }
  // What is written doubles up to one tile, which then stays in the cache as the source.
  std::ranges::copy(payload_, start);
  for (std::size_t done = payload_.size(); done < bytes;) {
    const std::size_t step = std::min({done, fill.tile_bytes, bytes - done});
    std::memcpy(start + done, start, step);
    done += step;
  }
  return true;
}

bool Command::perform(const CompiledCode& code, Workspace& workspace, std::uint64_t first,
                      std::uint64_t last) const {
  std::uint32_t trapped = 0;
  cpu::LaunchArguments arguments = code.arguments;
  arguments.trapped = &trapped;
  arguments.local_bytes = code.local_bytes;
  code.kernel->run(payload_.data(), &arguments, workspace.local_memory.reserve(code.local_bytes),
                   workspace.private_memory_for(*code.kernel), first, last);
  return trapped == 0;
}

bool Command::perform(const HostCopy& kernel, Workspace& workspace, std::uint64_t first,
                      std::uint64_t last) const {
  return run_host_copy(kernel, payload_.data(), workspace, first, last);
}

bool Command::perform(const CheckedKernel& kernel, Workspace& workspace, std::uint64_t,
                      std::uint64_t) const {
  return run_checked(kernel, payload_.data(), workspace);
}

}  // namespace falx::host

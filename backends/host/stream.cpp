#include "stream.hpp"

#include "kernel.hpp"

namespace falx::host {
namespace {

/// What one core moves within its cache. It decides only how a transfer is shared out.
constexpr double bytes_per_nanosecond = 32;

template <typename Transfer>
Work plan(const Transfer& transfer, std::size_t tile_bytes) {
  return {.action = transfer,
          .tiles = divide_up(transfer.bytes, tile_bytes),
          .estimate = Nanoseconds{transfer.bytes / bytes_per_nanosecond}};
}

}  // namespace

Stream::Stream(ThreadPool& pool, bool on_fibers)
    : pool_(pool), queue_(pool.acquire_queue()), base_(queue_.submitted()), on_fibers_(on_fibers) {}

Stream::~Stream() {
  pool_.wait(queue_, queue_.submitted());
  pool_.release_queue(queue_);
}

Ticket Stream::copy(void* to, const void* from, std::size_t bytes,
                    std::shared_ptr<backend::Timing> timing) {
  const Copy copy{static_cast<std::byte*>(to), static_cast<const std::byte*>(from), bytes};
  return queue_.submit(plan(copy, transfer_tile_bytes), {}, 1, std::move(timing)) - base_;
}

Ticket Stream::fill(void* to, std::span<const std::byte> pattern, std::size_t count,
                    std::shared_ptr<backend::Timing> timing) {
  const Fill fill{static_cast<std::byte*>(to), pattern.size() * count,
                  round_up(transfer_tile_bytes, pattern.size())};
  return queue_.submit(plan(fill, fill.tile_bytes), pattern, 1, std::move(timing)) - base_;
}

Ticket Stream::launch(const backend::Launch& launch, std::shared_ptr<backend::Timing> timing) {
  const Work work = static_cast<Kernel&>(launch.kernel).plan(launch, on_fibers_);
  return queue_.submit(work, launch.closure, launch.closure_alignment, std::move(timing)) - base_;
}

std::function<void()> Stream::compilation_for(const backend::Launch& launch) {
  return static_cast<Kernel&>(launch.kernel).first_compilation(launch, on_fibers_);
}

}  // namespace falx::host

#include "runtime/streams/stream_log.hpp"

#include "runtime/devices/device.hpp"
#include "runtime/error.hpp"
#include "runtime/streams/printf_text.hpp"
#include "runtime/streams/stream_text.hpp"

#include <falx/print_log.hpp>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstring>

namespace falx {
namespace {

/// Every record gives at least one character, so a record for each byte is always enough. Programs
/// often ask for less than they write, hence the floor.
std::uint32_t capacity_for(std::size_t total_bytes) {
  return std::clamp<std::size_t>(total_bytes, 1 << 15, 1 << 30);
}

std::uint64_t new_identity() {
  static std::atomic<std::uint64_t> made = 0;
  return made.fetch_add(1, std::memory_order_relaxed);
}

}  // namespace

StreamLog::StreamLog(const DeviceState& device, std::size_t total_bytes)
    : device_(&device),
      identity_(new_identity()),
      total_bytes_(total_bytes),
      capacity_(capacity_for(total_bytes)) {
  // In host memory, only the part that was written is ever touched.
  const auto kind = is_on_host() ? backend::MemoryKind::host : backend::MemoryKind::device;
  const std::size_t bytes = (std::size_t{capacity_} + 1) * sizeof(StreamRecord) + sizeof *count();
  void* memory = device.try_allocate(kind, bytes, base_alignment);
  if (memory == nullptr) {
    fail(sycl::errc::memory_allocation,
         text("cannot allocate ", bytes, " bytes for a stream of ", total_bytes, " characters on '",
              device.info().name, "'. Give the stream a smaller totalBufferSize."));
  }
  memory_ = {memory, [&device, kind, bytes](void* freed) {
               device.driver().deallocate(freed, kind, bytes);
             }};
  clear();
}

void StreamLog::clear() const {
  constexpr std::uint32_t none = 0;
  move(count(), &none, sizeof none);
}

StreamLog StreamLog::for_printf(const DeviceState& device) {
  StreamLog log(device, print_log_capacity);
  log.is_for_printf_ = true;
  return log;
}

bool StreamLog::is_on_host() const { return device_->info().host_allocations; }

void StreamLog::move(void* to, const void* from, std::size_t bytes) const {
  if (is_on_host())
    std::memcpy(to, from, bytes);
  else
    device_->copy_now(to, from, bytes);
}

std::uint32_t* StreamLog::count() const {
  return reinterpret_cast<std::uint32_t*>(records() + capacity_ + 1);
}
StreamRecord* StreamLog::records() const { return static_cast<StreamRecord*>(memory_.get()); }

void StreamLog::print() const {
  std::uint32_t tried = 0;
  move(&tried, count(), sizeof tried);
  if (tried == 0) return;
  clear();
  const bool overflowed = tried > capacity_;
  std::span<StreamRecord> written(records() + 1, std::min(tried, capacity_));
  std::vector<StreamRecord> fetched(is_on_host() ? 0 : written.size());
  if (!is_on_host()) {
    move(fetched.data(), written.data(), written.size_bytes());
    written = fetched;
  }
  const std::string output = is_for_printf_ ? printf_text(written) : text_of(written, overflowed);
  std::fwrite(output.data(), 1, output.size(), stdout);
  std::fflush(stdout);
  if (overflowed && is_for_printf_) {
    std::fprintf(stderr,
                 "falx: a kernel printed more than a launch can hold, and some output is lost. "
                 "Print less, or use a sycl::stream with a large totalBufferSize.\n");
  } else if (overflowed) {
    std::fprintf(stderr,
                 "falx: a kernel wrote more than the %zu bytes of its stream, and some output is "
                 "lost. Give the stream a larger totalBufferSize.\n",
                 total_bytes_);
  }
}

}  // namespace falx

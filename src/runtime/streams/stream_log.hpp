// The records of one sycl::stream, or of a queue's printf, until they are printed.
#pragma once

#include <falx/stream_handle.hpp>

#include <memory>

namespace falx {

class DeviceState;

class StreamLog {
public:
  StreamLog(const DeviceState& device, std::size_t total_bytes);
  static StreamLog for_printf(const DeviceState& device);

  std::uint64_t identity() const { return identity_; }
  std::uint32_t capacity() const { return capacity_; }
  /// Of the records that the kernel tried to write.
  std::uint32_t* count() const;
  /// As StreamHandle numbers them.
  StreamRecord* records() const;

  /// Writes the text to the standard output, once the kernel is complete, and empties the log.
  void print() const;

private:
  bool is_on_host() const;
  void clear() const;
  void move(void* to, const void* from, std::size_t bytes) const;

  const DeviceState* device_;
  std::uint64_t identity_;
  std::size_t total_bytes_;
  std::uint32_t capacity_;
  bool is_for_printf_ = false;
  std::shared_ptr<void> memory_;  ///< The records, then the count.
};

}  // namespace falx

// The compiled core of sycl::stream. A kernel only logs values; the host turns them into text.
#pragma once

#include <falx/builtins.hpp>

#include <cstddef>
#include <cstdint>

namespace falx {

class CommandGroup;

/// What the manipulators set. All zeros are the defaults.
struct StreamFormat {
  enum class Base : std::uint8_t { decimal, hexadecimal, octal };
  enum class Notation : std::uint8_t { general, fixed, scientific, hexadecimal };

  Base base;
  Notation notation;
  bool show_base;
  bool show_plus;
  bool has_precision;
  std::uint8_t precision;
  std::uint16_t width;
};

/// One value that a work-item has written.
struct StreamRecord {
  enum class Kind : std::uint32_t {
    text,  ///< Up to eight characters, from the low byte up to the first zero.
    character,
    boolean,
    signed_integer,
    unsigned_integer,
    float_bits,
    double_bits,
    address,
  };

  std::uint64_t work_item;
  std::uint64_t value;
  StreamFormat format;
  Kind kind;
  std::uint32_t is_flushed;  ///< Whether a flush came next.
};

/// Adds a record for the calling work-item, and returns its index: 0 if the log is full.
inline std::uint32_t append_record(std::uint32_t& count, StreamRecord* records,
                                   std::uint32_t capacity, StreamRecord record) {
  constexpr auto order = MemoryOrder::relaxed;
  constexpr auto scope = MemoryScope::device;
  // The count stops just past the capacity, so that it cannot wrap.
  if (__falx_atomic_32(AtomicOp::load, &count, 0, order, scope) > capacity) return 0;
  const std::uint32_t index = __falx_atomic_32(AtomicOp::add, &count, 1, order, scope) + 1;
  if (index > capacity) return 0;
  const std::uint64_t row = __falx_global_id(2) * __falx_global_size(1) + __falx_global_id(1);
  record.work_item = row * __falx_global_size(0) + __falx_global_id(0);
  records[index] = record;
  return index;
}

class FALX_API StreamHandle {
public:
  StreamHandle(CommandGroup& group, std::size_t total_bytes);

  StreamHandle(const StreamHandle& other)
      : count_(other.count_),
        records_(other.records_),
        identity_(other.identity_),
        capacity_(other.capacity_),
        number_(other.number_) {
    if (!__falx_is_device()) check_capture();
  }
  StreamHandle& operator=(const StreamHandle&) = default;

  std::uint64_t identity() const { return identity_; }
  StreamFormat& format() const { return writer().format; }

  void write(StreamRecord::Kind kind, std::uint64_t value) const {
    writer().last_record =
        append_record(*count_, records_, capacity_, {0, value, format(), kind, 0});
  }

  void flush() const {
    __falx_atomic_32(AtomicOp::store, &records_[writer().last_record].is_flushed, 1,
                     MemoryOrder::relaxed, MemoryScope::device);
  }

private:
  /// What one work-item knows of one stream.
  struct Writer {
    StreamFormat format;
    std::uint32_t last_record;
  };
  static constexpr std::uint32_t most_streams = work_item_state_bytes / sizeof(Writer);

  Writer& writer() const { return static_cast<Writer*>(__falx_work_item_state())[number_]; }

  /// Throws if this is being copied into the kernel of another command group.
  void check_capture() const;

  std::uint32_t* count_;
  StreamRecord* records_;  ///< They count from 1; the one at 0 takes flushes of nothing.
  std::uint64_t identity_;
  std::uint32_t capacity_;
  std::uint32_t number_;  ///< Among the streams of its command group.
};

}  // namespace falx

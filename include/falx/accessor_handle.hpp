// The compiled cores of the accessors. In a kernel they are plain data; on the host, copying one
// tells a command group where in a closure it sits.
#pragma once

#include <falx/builtins.hpp>
#include <falx/region.hpp>
#include <sycl/access.hpp>
#include <sycl/properties.hpp>

#include <cstdint>
#include <functional>
#include <utility>

namespace falx {

struct Access;
class BufferHandle;
class CommandGroup;

/// An accessor to a buffer: the address of its first element, and a counted reference.
class FALX_API AccessorHandle {
public:
  AccessorHandle() = default;
  /// Without a group this makes a placeholder, or for target::host_buffer a host accessor, which
  /// waits for the buffer.
  AccessorHandle(const BufferHandle& buffer, CommandGroup* group, const Region& region,
                 sycl::access_mode mode, sycl::target target,
                 const sycl::property_list& properties);

  AccessorHandle(const AccessorHandle& other) noexcept
      : first_(other.first_), access_(other.access_) {
    if (!__falx_is_device()) note_copied();
  }
  AccessorHandle(AccessorHandle&& other) noexcept : first_(other.first_), access_(other.access_) {
    if (!__falx_is_device()) note_moved(other);
  }
  AccessorHandle& operator=(AccessorHandle other) noexcept {
    first_ = other.first_;
    other.access_ = std::exchange(access_, other.access_);
    return *this;
  }
  ~AccessorHandle() {
    if (!__falx_is_device()) note_destroyed();
  }

  void* first() const { return first_; }
  Access* access() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it was a pointer.
    return reinterpret_cast<Access*>(access_ & ~placeholder_bit);
  }
  bool is_placeholder() const { return (access_ & placeholder_bit) != 0; }
  sycl::property_list properties() const;

private:
  friend CommandGroup;

  static constexpr std::uintptr_t placeholder_bit = 1;

  void note_copied() noexcept;
  void note_moved(AccessorHandle& from) noexcept;
  void note_destroyed() noexcept;

  void* first_ = nullptr;
  std::uintptr_t access_ = 0;  ///< An address, with the bit that kernels can ask for.
};

/// A local accessor: its offset in the work-group's local memory.
class FALX_API LocalHandle {
public:
  LocalHandle() = default;
  LocalHandle(CommandGroup& group, const Region& whole, std::size_t alignment);

  LocalHandle(const LocalHandle& other) noexcept
      : offset_(other.offset_), identity_(other.identity_) {
    if (!__falx_is_device()) note_copied();
  }
  LocalHandle& operator=(const LocalHandle&) = default;

  void* first() const { return static_cast<char*>(__falx_local_memory()) + offset_; }
  /// 0 for an accessor that was default-constructed.
  std::uint32_t identity() const { return identity_; }

private:
  void note_copied() const noexcept;

  std::uint32_t offset_ = 0;
  std::uint32_t identity_ = 0;
};

}  // namespace falx

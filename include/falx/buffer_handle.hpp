// The compiled core of sycl::buffer, which deals in bytes.
#pragma once

#include <falx/api.hpp>
#include <falx/region.hpp>
#include <sycl/properties.hpp>

#include <cstddef>
#include <functional>
#include <memory>

namespace falx {

class BufferState;

/// The user's memory behind a buffer.
struct HostData {
  enum class Use {
    write_back,  ///< The buffer may work in it, and leaves its result there.
    read,        ///< The buffer's elements are const.
    copy,        ///< The buffer starts from it, and must not change it.
  };

  const void* address = nullptr;
  Use use = Use::copy;
  std::shared_ptr<const void> owner = nullptr;
};

/// Gives host memory from the user's allocator; empty if Falx may choose the memory.
using HostAllocator = std::function<std::shared_ptr<void>()>;

/// Takes a buffer's contents when it is destroyed.
using FinalData = std::function<void(const void* contents)>;

class FALX_API BufferHandle {
public:
  BufferHandle(const Region& whole, std::size_t alignment, HostData data,
               const HostAllocator& allocator, const sycl::property_list& properties);
  /// Makes a sub-buffer.
  BufferHandle(const BufferHandle& parent, const Region& part);

  /// Host memory for the first contents of a new buffer, to be filled in by the caller.
  void* initialize();
  void set_final_data(FinalData destination);
  void set_write_back(bool enabled);
  void check_reinterpretation(const Region& whole) const;

  bool is_sub_buffer() const;
  sycl::property_list properties() const;
  const std::shared_ptr<BufferState>& state() const { return state_; }

  friend bool operator==(const BufferHandle& a, const BufferHandle& b) {
    return a.state_ == b.state_;
  }

private:
  std::shared_ptr<BufferState> state_;
};

}  // namespace falx

template <>
struct std::hash<falx::BufferHandle> {
  std::size_t operator()(const falx::BufferHandle& buffer) const {
    return std::hash<const void*>{}(buffer.state().get());
  }
};

#pragma once

#include <falx/buffer_handle.hpp>

#include "runtime/memory/contents.hpp"

namespace falx {

/// What the copies of one sycl::buffer share. Commands hold only the contents, so this is
/// destroyed, and writes back, when the user's last copy is.
class BufferState {
public:
  BufferState(std::size_t bytes, std::size_t alignment, HostData data,
              const HostAllocator& allocator, const sycl::property_list& properties);
  BufferState(std::shared_ptr<BufferState> parent, ByteRange bytes);
  ~BufferState();

  const std::shared_ptr<Contents>& contents() const { return contents_; }
  ByteRange bytes() const { return bytes_; }
  bool is_sub_buffer() const { return parent_ != nullptr; }
  sycl::property_list properties() const { return properties_; }
  /// Null without the property use_mutex.
  std::mutex* mutex() const;

  void* initialize();
  void set_final_data(FinalData destination);
  void set_write_back(bool enabled);

private:
  enum class WriteBack { never, if_written, always };

  void spare_user_memory();
  void finish();

  std::shared_ptr<BufferState> parent_;
  HostData data_;
  std::shared_ptr<Contents> contents_;
  ByteRange bytes_;
  sycl::property_list properties_;

  FinalData final_data_;
  WriteBack write_back_ = WriteBack::if_written;
  bool works_in_user_memory_ = false;
};

}  // namespace falx

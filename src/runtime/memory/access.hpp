#pragma once

#include <falx/accessor_handle.hpp>

#include "runtime/memory/buffer.hpp"

namespace falx {

/// What the copies of one accessor share.
struct Access {
  Access(const std::shared_ptr<BufferState>& buffer, const Region& accessed, sycl::access_mode mode,
         const sycl::property_list& given);

  /// The first accessed element in the copy that `user`, a device or the host, works on.
  std::byte* first_element(Place user) const;
  Use use_by(Place user) const;

  std::atomic<std::size_t> references = 1;
  std::shared_ptr<Contents> contents;
  ByteRange buffer_bytes;  ///< The buffer or sub-buffer, all of which counts as used.
  Region region;
  sycl::property_list properties;
  std::mutex* mutex;  ///< The buffer's, if it has one.
  bool writes;
  bool discards;

  // Only of a host accessor. It keeps its buffer, whose destructor would wait for it.
  std::shared_ptr<BufferState> held_buffer;
  std::optional<HostHold> hold;
};

}  // namespace falx

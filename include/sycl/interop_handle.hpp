#pragma once

#include <falx/accessor_handle.hpp>
#include <sycl/backend_traits.hpp>

namespace falx {
class NativeSession;
}

namespace sycl {

/// What it gives is valid until the host task returns, and need not be released.
class FALX_API interop_handle {
public:
  interop_handle() = delete;

  backend get_backend() const noexcept { return backend_; }

  /// Takes an accessor to a buffer or an image.
  template <backend Backend, typename Accessor>
  backend_return_t<Backend, buffer<char, 1, std::allocator<char>>> get_native_mem(
      const Accessor& acc) const {
    using Native = decltype(get_native_mem<Backend>(acc));
    return detail::typed<Native>(memory(Backend, detail::Private::state(acc)));
  }
  template <backend Backend>
  backend_return_t<Backend, queue> get_native_queue() const {
    return detail::typed<backend_return_t<Backend, queue>>(native_queue(Backend));
  }
  template <backend Backend>
  backend_return_t<Backend, device> get_native_device() const {
    return detail::typed<backend_return_t<Backend, device>>(native_device(Backend));
  }
  template <backend Backend>
  backend_return_t<Backend, context> get_native_context() const {
    return detail::typed<backend_return_t<Backend, context>>(native_context(Backend));
  }

private:
  friend detail::Private;
  interop_handle(detail::Private, falx::NativeSession& session);

  void* memory(backend wanted, const falx::AccessorHandle& acc) const;
  void* native_queue(backend wanted) const;
  void* native_device(backend wanted) const;
  void* native_context(backend wanted) const;

  backend backend_;
  falx::NativeSession* state_;
};

}  // namespace sycl

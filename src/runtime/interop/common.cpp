#include "runtime/interop/common.hpp"

#include "runtime/error.hpp"
#include "runtime/private.hpp"

namespace falx::native {

backend::Interop& interop_of(sycl::backend wanted, const DeviceState& device,
                             const char* function) {
  sycl::detail::check_backend(wanted, device.platform().kind, function);
  return *device.driver().interop();
}

void* handle_of(const ContextState& context) {
  const backend::Device& driver = context.devices.front()->driver();
  return context.adopted ? context.adopted.get() : driver.interop()->context_of(driver);
}

backend::Interop& interop_for(sycl::backend owner, NativeKind kind, void* handle,
                              const sycl::context& context, const char* function) {
  backend::Interop& interop = interop_of(owner, *state_of(context).devices.front(), function);
  const void* own = interop.context_of(kind, handle);
  if (handle == nullptr) fail(sycl::errc::invalid, text(function, " was given a null handle."));
  if (own != nullptr && own != handle_of(state_of(context))) {
    fail(sycl::errc::invalid,
         text(function,
              " was given an object of another context than the sycl::context. Create "
              "it in get_native(context), or wrap its own with make_context."));
  }
  return interop;
}

Native adopt(sycl::backend owner, NativeKind kind, const Given& given, const sycl::context& context,
             const char* function) {
  return interop_for(owner, kind, given.handle, context, function)
      .adopt(kind, given.handle, handle_of(state_of(context)), given.is_transferred);
}

DeviceState& first_device(const sycl::context& context) {
  return state_of(context).working_device(*state_of(context).devices.front());
}

void* hand_out(backend::Interop& interop, NativeKind kind, void* handle) {
  interop.retain(kind, handle);
  return handle;
}

}  // namespace falx::native

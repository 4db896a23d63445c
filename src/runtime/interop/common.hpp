// What the files of this folder share.
#pragma once

#include <falx/native.hpp>

#include "runtime/backend_interop.hpp"
#include "runtime/devices/context.hpp"
#include "runtime/devices/device.hpp"

namespace falx::native {

using backend::Native;
using backend::NativeKind;

/// Throws errc::backend_mismatch, which names `function`, unless the device is of `wanted`.
backend::Interop& interop_of(sycl::backend wanted, const DeviceState& device, const char* function);

void* handle_of(const ContextState& context);

/// Also throws errc::invalid unless `handle` is a live object of `context`.
backend::Interop& interop_for(sycl::backend owner, NativeKind kind, void* handle,
                              const sycl::context& context, const char* function);

/// Checks the object likewise, and keeps it.
Native adopt(sycl::backend owner, NativeKind kind, const Given& given, const sycl::context& context,
             const char* function);

/// A device whose memory and streams are in the driver's context behind `context`.
DeviceState& first_device(const sycl::context& context);

/// Gives the user a reference of their own, if the driver counts them.
void* hand_out(backend::Interop& interop, NativeKind kind, void* handle);

}  // namespace falx::native

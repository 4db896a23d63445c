// The native side of kernels and kernel bundles.
#include "runtime/interop/kernels.hpp"

#include <falx/native.hpp>

#include "runtime/error.hpp"
#include "runtime/private.hpp"

#include <algorithm>

namespace falx::native {
namespace {

using backend::ProgramState;
using sycl::bundle_state;

backend::Interop& driver_of(const BundleContents& bundle) {
  return *state_of(bundle.devices.front()).driver().interop();
}

ProgramState program_state(bundle_state state) {
  if (state == bundle_state::input) return ProgramState::source;
  return state == bundle_state::object ? ProgramState::object : ProgramState::executable;
}

/// The driver's kernels for one that is written in SYCL. This builds them.
Handles built_kernels(const BundledKernel& kernel) {
  Handles handles;
  for (const backend::Kernel* loaded : load(kernel, *kernel.bundle))
    handles.push_back(driver_of(*kernel.bundle).kernel_of(*loaded));
  return handles;
}

}  // namespace

void advance_programs(BundleContents& contents, bundle_state state) {
  if (contents.programs.empty()) return;
  backend::Interop& interop = driver_of(contents);
  Handles devices;
  for (const sycl::device& device : contents.devices) {
    devices.push_back(interop.device_of(state_of(device).driver()));
  }

  const ProgramState wanted = program_state(state);
  // Sources may call each other, so only a single one can skip linking.
  const ProgramState compiled =
      contents.programs.size() == 1 ? wanted : std::min(wanted, ProgramState::object);
  Handles objects;
  for (const Native& program : contents.programs) {
    ProgramState reached = interop.state_of_program(program.get(), devices.front());
    if (reached > wanted) {
      fail(sycl::errc::invalid,
           "the driver's program has been compiled past the kernel bundle's state. Ask for a later "
           "bundle_state.");
    }
    if (reached == ProgramState::source && compiled != reached) {
      interop.compile(program.get(), devices, reached = compiled);
    }
    if (reached != wanted) objects.push_back(program.get());
  }
  if (objects.empty()) return;
  Native linked = interop.link(objects, devices);
  std::erase_if(contents.programs, [&](const Native& program) {
    return std::ranges::contains(objects, program.get());
  });
  contents.programs.push_back(std::move(linked));
}

backend::NativeKernelFacts describe(const BundledKernel& kernel) {
  return driver_of(*kernel.bundle).describe_kernel(kernel.native.get());
}

sycl::detail::KernelFacts facts_on(const DeviceState& device, const BundledKernel& kernel) {
  state_of(kernel.bundle->context).check_contains(device);
  const auto limits =
      driver_of(*kernel.bundle).limits_of_kernel(kernel.native.get(), device.driver());
  const auto& by_axis = limits.required_group_size;
  return {
      .max_group_size = limits.max_group_size,
      .preferred_group_multiple = limits.preferred_group_multiple,
      .private_bytes = limits.private_bytes,
      .required_group_size = {by_axis[2], by_axis[1], by_axis[0]},
      .max_sub_groups = static_cast<std::uint32_t>(limits.max_sub_groups),
      .required_sub_groups = static_cast<std::uint32_t>(limits.required_sub_groups),
      .sub_group_size = static_cast<std::uint32_t>(limits.sub_group_size),
      .required_sub_group_size = 0,
  };
}

void* get(sycl::backend wanted, const sycl::kernel& object) {
  const BundledKernel& kernel = state_of(object);
  backend::Interop& interop =
      interop_of(wanted, state_of(kernel.bundle->devices.front()), "get_native");
  if (kernel.native) return hand_out(interop, NativeKind::kernel, kernel.native.get());
  const Handles built = built_kernels(kernel);
  if (built.empty()) {
    fail(sycl::errc::invalid,
         "the kernel's library has been unloaded. Keep it loaded while its kernels are in use.");
  }
  return hand_out(interop, NativeKind::kernel, built.front());
}

Handles get(sycl::backend wanted, const BundleHandle& object) {
  const BundleState& bundle = state_of(object);
  backend::Interop& interop = interop_of(wanted, state_of(bundle.devices.front()), "get_native");
  Handles programs;
  for (const Native& program : bundle.programs) programs.push_back(program.get());
  if (std::holds_alternative<BundleState::Images<bundle_state::executable>>(bundle.images)) {
    for (const BundledKernel& kernel : bundle.kernels) {
      for (void* built : built_kernels(kernel))
        programs.push_back(interop.describe_kernel(built).program);
    }
  }
  for (void* program : programs) interop.retain(NativeKind::program, program);
  return programs;
}

BundleHandle create_bundle(sycl::backend owner, const Handles& programs, const BundleQuery& query) {
  BundleContents contents{query.context, devices_of(query)};
  for (void* program : programs) {
    if (std::ranges::contains(contents.programs, program, &Native::get)) continue;
    contents.programs.push_back(
        interop_for(owner, NativeKind::program, program, query.context, "making a kernel bundle")
            .share(NativeKind::program, program));
  }
  advance_programs(contents, query.state);
  return BundleHandle(std::make_shared<BundleState>(query.state, std::move(contents)));
}

BundleHandle make_bundle(sycl::backend owner, void* program, const sycl::context& context,
                         bundle_state state) {
  try {
    return create_bundle(owner, {program}, {state, context, context.get_devices(), nullptr});
  } catch (const sycl::exception& error) {
    if (error.code() != sycl::errc::build) throw;
    // SYCL gives this function another code than create_bundle for the driver's errors.
    throw sycl::detail::with_driver_status({sycl::errc::invalid, error.what()},
                                           sycl::detail::driver_status(error));
  }
}

void* program_of(sycl::backend owner, void* kernel, const sycl::context& context) {
  return interop_for(owner, NativeKind::kernel, kernel, context, "adopting a kernel")
      .describe_kernel(kernel)
      .program;
}

sycl::kernel make_kernel(sycl::backend owner, void* handle, const sycl::context& context) {
  struct WithBundle {
    BundleHandle bundle;
    BundledKernel kernel;
  };
  const BundleHandle bundle =
      make_bundle(owner, program_of(owner, handle, context), context, bundle_state::executable);
  const auto both = std::make_shared<WithBundle>(
      bundle,
      BundledKernel{.id = Private::make<sycl::kernel_id>(nullptr),
                    .bundle = &state_of(bundle),
                    .native = driver_of(state_of(bundle)).share(NativeKind::kernel, handle)});
  return Private::make<sycl::kernel>(std::shared_ptr<const BundledKernel>(both, &both->kernel));
}

}  // namespace falx::native

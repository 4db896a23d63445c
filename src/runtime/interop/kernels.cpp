// The native side of kernels and kernel bundles.
#include "runtime/interop/kernels.hpp"

#include <falx/native.hpp>

#include "runtime/error.hpp"
#include "runtime/foreign/foreign_kernel.hpp"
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

BundleHandle bundle_of(std::vector<Native> programs, const BundleQuery& query) {
  BundleContents contents{query.context, devices_of(query)};
  contents.programs = std::move(programs);
  advance_programs(contents, query.state);
  return BundleHandle(std::make_shared<BundleState>(query.state, std::move(contents)));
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

void* get(sycl::backend wanted, const sycl::kernel& object) {
  const BundledKernel& kernel = state_of(object);
  backend::Interop& interop =
      interop_of(wanted, state_of(kernel.bundle->devices.front()), "get_native");
  if (kernel.foreign) {
    if (void* handle = kernel.foreign->handle())
      return hand_out(interop, NativeKind::kernel, handle);
    fail(sycl::errc::invalid,
         text("Falx has compiled '", kernel.foreign->name(),
              "' itself, so the driver has no kernel that takes its arguments."));
  }
  const auto built = load(kernel, *kernel.bundle);
  if (built.empty()) {
    fail(sycl::errc::invalid,
         "the kernel's library has been unloaded. Keep it loaded while its kernels are in use.");
  }
  return hand_out(interop, NativeKind::kernel, interop.kernel_of(*built.front()));
}

Handles get(sycl::backend wanted, const BundleHandle& object) {
  const BundleState& bundle = state_of(object);
  backend::Interop& interop = interop_of(wanted, state_of(bundle.devices.front()), "get_native");
  Handles programs;
  for (const Native& program : bundle.programs) programs.push_back(program.get());
  if (std::holds_alternative<BundleState::Images<bundle_state::executable>>(bundle.images)) {
    for (const BundledKernel& kernel : bundle.kernels) {
      for (const backend::Kernel* built : load(kernel, bundle))
        programs.push_back(interop.program_of(*built));
    }
  }
  for (void* program : programs) interop.retain(NativeKind::program, program);
  return programs;
}

BundleHandle create_bundle(sycl::backend owner, const Handles& programs, const BundleQuery& query) {
  std::vector<Native> adopted;
  for (void* program : programs) {
    if (std::ranges::contains(adopted, program, &Native::get)) continue;
    adopted.push_back(
        adopt(owner, NativeKind::program, {program}, query.context, "making a kernel bundle"));
  }
  return bundle_of(std::move(adopted), query);
}

BundleHandle make_bundle(sycl::backend owner, void* program, const sycl::context& context,
                         bundle_state state) {
  return make_bundle(owner, Given{program}, context, state);
}

BundleHandle make_bundle(sycl::backend owner, const Given& given, const sycl::context& context,
                         bundle_state state) {
  try {
    return bundle_of({adopt(owner, NativeKind::program, given, context, "making a kernel bundle")},
                     {state, context, context.get_devices(), nullptr});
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
  const BundleHandle bundle =
      make_bundle(owner, program_of(owner, handle, context), context, bundle_state::executable);
  return make_kernel(owner, Given{.handle = handle, .bundle = &bundle}, context);
}

sycl::kernel make_kernel(sycl::backend owner, const Given& given, const sycl::context& context) {
  // In this order, so that a kernel is destroyed before its program.
  struct WithBundle {
    BundleHandle bundle;
    Native kernel;
  };
  const auto both = std::make_shared<WithBundle>(
      *given.bundle, adopt(owner, NativeKind::kernel, given, context, "make_kernel"));
  BundleState& bundle = state_of(*given.bundle);
  return Private::make<sycl::kernel>(std::make_shared<const BundledKernel>(BundledKernel{
      .id = Private::make<sycl::kernel_id>(nullptr),
      .bundle = &bundle,
      .foreign = make_driver_kernel(driver_of(bundle), {{nullptr, Native(both, given.handle)}})}));
}

}  // namespace falx::native

#include "runtime/foreign/sources.hpp"

#include <sycl/ext/oneapi/experimental/kernel_compiler.hpp>

#include "runtime/devices/context.hpp"
#include "runtime/error.hpp"
#include "runtime/foreign/foreign_kernel.hpp"
#include "runtime/foreign/source_checks.hpp"
#include "runtime/kernels/derived_images.hpp"
#include "runtime/private.hpp"

#include <algorithm>

namespace falx {
namespace {

using backend::ProgramSource;
using sycl::bundle_state;
using sycl::errc;
using sycl::ext::oneapi::experimental::source_language;

jit::OpenClProgram program_of(const BundleContents& contents) {
  std::error_code no_current_folder;
  jit::OpenClProgram program{{}, std::filesystem::current_path(no_current_folder), image_cache()};
  for (const auto& source : contents.sources)
    program.sources.push_back({source->bytes, standard_options(source->options, Unknown::refuse)});
  return program;
}

void add_kernel(BundleContents& contents, std::shared_ptr<const ForeignKernel> kernel) {
  contents.named.push_back(
      {.id = Private::make<sycl::kernel_id>(nullptr), .foreign = std::move(kernel)});
}

/// Returns the log.
std::string build_with_falx(BundleContents& contents, bundle_state state) {
  jit::Request request{.opencl_c = program_of(contents)};
  request.opencl_c.checks_only = state == bundle_state::object;
  jit::Reply reply = ask_compiler(request, "OpenCL C");
  for (jit::OpenClKernel& kernel : reply.kernels)
    add_kernel(contents, make_compiled_kernel(std::move(kernel)));
  return std::move(reply.contents);
}

std::string build_with_driver(BundleContents& contents, const ProgramSource& source) {
  backend::Interop& interop = *state_of(contents.devices.front()).driver().interop();
  std::string log;
  std::map<std::string, std::vector<DriverBuild>> by_name;
  for (const sycl::device& member : contents.devices) {
    const DeviceState& device = state_of(contents.context).working_device(state_of(member));
    const auto& program =
        contents.programs.emplace_back(interop.build(source, device.driver(), log));
    for (const std::string& name : interop.kernel_names(program.get()))
      by_name[name].push_back({&device, interop.create_kernel(program, name)});
  }
  for (auto& [name, builds] : by_name)
    add_kernel(contents, make_driver_kernel(interop, std::move(builds)));
  return log;
}

void check_language(source_language language, const sycl::device& device) {
  if (device.ext_oneapi_can_build(language)) return;
  const char* reason = language == source_language::sycl ? "SYCL source is compiled only by falx++."
                       : language == source_language::spirv
                           ? "SPIR-V needs a device of the opencl or level-zero backend."
                           : "OpenCL C needs falx-jit, which is not installed.";
  fail(errc::invalid, text("'", state_of(device).info().name, "' cannot build it: ", reason,
                           " Ask device::ext_oneapi_can_build first."));
}

const BundledKernel* find_named(const BundleState& bundle, const std::string& name) {
  const auto found = std::ranges::find_if(
      bundle.named, [&](const BundledKernel& kernel) { return kernel.foreign->name() == name; });
  return found != bundle.named.end() ? &*found : nullptr;
}

}  // namespace

BundleHandle source_bundle(const sycl::context& context, source_language language,
                           const void* bytes, std::size_t size, bool is_text) {
  BundleContents contents{context, context.get_devices()};
  check_language(language, contents.devices.front());
  if (is_text != (language == source_language::opencl)) {
    fail(errc::invalid, "pass OpenCL C as a std::string, and SPIR-V as a std::vector<std::byte>.");
  }
  const std::string_view source(static_cast<const char*>(bytes), size);
  contents.sources.push_back(std::make_shared<ProgramSource>(
      is_text ? ProgramSource{ProgramSource::Language::opencl_c, plain_text(source), {}}
              : ProgramSource{ProgramSource::Language::spirv, checked_spirv(source), {}}));
  return make_bundle(bundle_state::ext_oneapi_source, std::move(contents));
}

BundleHandle build_source(const BundleHandle& source, bundle_state state,
                          const BundleHandle::Devices* devices, const BuildSettings& settings) {
  const BundleState& given = state_of(source);
  if (given.sources.size() != 1)
    fail(errc::invalid, "source bundles cannot be joined. Compile each, then link them.");
  const auto program = std::make_shared<ProgramSource>(*given.sources.front());
  program->options = settings.options;
  const bool is_spirv = program->language == ProgramSource::Language::spirv;
  if (is_spirv && state == bundle_state::object)
    fail(errc::invalid, "a SPIR-V module cannot be linked with others. Use build, not compile.");

  BundleContents contents{
      given.context, devices_of({state, given.context, devices ? *devices : given.devices, {}})};
  contents.sources = {program};
  const bool by_driver = state == bundle_state::executable &&
                         (is_spirv || state_of(contents.devices[0]).info().opencl_c);
  std::string log =
      by_driver ? build_with_driver(contents, *program) : build_with_falx(contents, state);
  if (settings.log != nullptr) *settings.log = std::move(log);
  if (state == bundle_state::executable) contents.sources.clear();
  return BundleHandle(std::make_shared<BundleState>(state, std::move(contents)));
}

void link_sources(BundleContents& contents) {
  jit::OpenClProgram program = program_of(contents);
  // The driver's own options were for the driver.
  for (const backend::Native& object : contents.programs) {
    const backend::Device& device = state_of(contents.devices.front()).driver();
    if (auto source =
            device.interop()->source_of(object.get(), device.interop()->device_of(device)))
      program.sources.push_back({source->bytes, standard_options(source->options, Unknown::drop)});
  }
  if (program.sources.empty()) return;
  const auto library = std::make_shared<Library>(std::move(program));
  for (BundledKernel& kernel : contents.kernels) kernel.library = library;
  if (!contents.sources.empty()) build_with_falx(contents, bundle_state::executable);
  contents.sources.clear();
}

bool BundleHandle::ext_oneapi_has_kernel(const std::string& name) const {
  return find_named(*state_, name) != nullptr;
}

sycl::kernel BundleHandle::ext_oneapi_get_kernel(const std::string& name) const {
  if (const BundledKernel* kernel = find_named(*state_, name))
    return Private::make<sycl::kernel>(std::shared_ptr<const BundledKernel>(state_, kernel));
  std::vector<std::string> names;
  for (const BundledKernel& kernel : state_->named) names.push_back(kernel.foreign->name());
  fail(errc::invalid, text("the kernel bundle has no kernel '", name, "'. It has ",
                           names.empty() ? "none that has a name" : join(names, ", "), "."));
}

}  // namespace falx

namespace sycl::ext::oneapi::experimental {

build_options::build_options() = default;
build_options::build_options(const std::string& opt) : joined_(opt) {}
build_options::build_options(const std::vector<std::string>& optList)
    : joined_(::falx::join(optList, " ")) {}
void build_options::add(const std::string& opt) { joined_ += ' ' + opt; }
void build_options::apply(::falx::BuildSettings& settings) const { settings.options = joined_; }

}  // namespace sycl::ext::oneapi::experimental

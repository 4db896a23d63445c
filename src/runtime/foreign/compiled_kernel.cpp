// An OpenCL C kernel that Falx has compiled to an image, so that any backend runs it.
#include "runtime/commands/launch_checks.hpp"
#include "runtime/error.hpp"
#include "runtime/foreign/foreign_kernel.hpp"
#include "runtime/kernels/derived_images.hpp"
#include "runtime/kernels/kernel.hpp"

#include <algorithm>
#include <cstring>

namespace falx {
namespace {

using ArgumentKind = backend::NativeArgument::Kind;
using opencl_c::Parameter;

std::size_t largest_divisor(std::size_t number, std::size_t limit) {
  std::size_t divisor = std::min(number, limit);
  while (number % divisor != 0) --divisor;
  return divisor;
}

class CompiledKernel final : public ForeignKernel {
public:
  explicit CompiledKernel(jit::OpenClKernel compiled)
      : record_(KernelRecord::of(reinterpret_cast<const KernelImage*>(compiled.image.data()))),
        parameters_(std::move(compiled.parameters)),
        groups_(compiled.groups) {}

  const std::string& name() const override { return record_.name(); }
  std::string attributes() const override { return attributes_of(*record_.image()); }
  std::uint32_t count_arguments() const override { return parameters_.size(); }

  sycl::detail::KernelFacts facts_on(DeviceState& device) const override {
    return facts_of(shaped(record_, {KernelKind::nd_range, 3}, device), device);
  }

  void add_to(Command& command, DeviceState& device) const override {
    const LaunchShape shape = shape_for(command.foreign_shape, device.info());
    KernelRecord& record =
        shaped(record_, {shape.kind, static_cast<std::uint32_t>(shape.dimensions)}, device);
    const KernelImage& image = *record.image();

    std::size_t local_bytes = groups_.variable_bytes;
    const std::string values = write_closure(command, device, local_bytes);
    const auto closure = command.store(values.data(), values.size(), image.closure_alignment);
    if (auto* loaded =
            check_and_load({record, device, shape, closure.size(), local_bytes, false})) {
      command.operations.emplace_back(
          backend::Launch{*loaded, nullptr, shape, closure, image.closure_alignment, local_bytes});
    }
  }

private:
  /// In OpenCL every launch has work-groups, so a kernel that notices them is given some.
  LaunchShape shape_for(LaunchShape shape, const backend::DeviceInfo& device) const {
    if (shape.kind == KernelKind::nd_range || !groups_.needs_groups) return shape;
    shape.kind = KernelKind::nd_range;
    std::size_t room = std::min<std::size_t>(256, device.max_group_size);
    for (int axis = 0; axis < shape.dimensions; ++axis) {
      shape.local[axis] = record_.image()->required_group_size[axis];
      if (shape.local[axis] != 0) continue;
      shape.local[axis] =
          largest_divisor(shape.global[axis], std::min(room, device.max_group_extent[axis]));
      room /= shape.local[axis];
    }
    return shape;
  }

  template <typename... Parts>
  [[noreturn]] void refuse(int index, const Parts&... why) const {
    fail(sycl::errc::kernel_argument, text("argument ", index, " of '", name(), "' ", why...));
  }

  /// Adds the local arguments to `local_bytes`.
  std::string write_closure(Command& command, const DeviceState& device,
                            std::size_t& local_bytes) const {
    std::vector<const Command::Argument*> latest(parameters_.size());
    for (const Command::Argument& argument : command.arguments) {
      const int index = argument.given.index;
      if (index < 0 || std::cmp_greater_equal(index, latest.size()))
        refuse(index, "is set, and it takes ", latest.size(), ". Count them from 0.");
      latest[index] = &argument;
    }

    std::string closure(record_.image()->closure_size, '\0');
    for (int index = 0; const auto& [kind, offset, size] : parameters_) {
      if (latest[index] == nullptr) refuse(index, "is not set. Pass it to handler::set_arg.");
      const auto& [given, accessor] = *latest[index];
      if ((kind == Parameter::Kind::local) != (given.kind == ArgumentKind::local))
        refuse(index, "must be a local_accessor if it is a local pointer, and only then.");
      const std::size_t bytes = given.kind == ArgumentKind::value ? given.bytes : sizeof(void*);
      if (bytes != size)
        refuse(index, "has ", size, " bytes, and was given ", bytes, ". Make the types the same.");

      auto word = reinterpret_cast<std::uintptr_t>(
          accessor.access() != nullptr ? address_for(accessor, command, device) : given.data);
      if (kind == Parameter::Kind::local) {
        word = (local_bytes + local_memory_alignment - 1) & ~(local_memory_alignment - 1);
        local_bytes = word + std::min<std::size_t>(given.bytes, UINT32_MAX);
      }
      std::memcpy(&closure[offset], given.kind == ArgumentKind::value ? given.data : &word, size);
      ++index;
    }
    return closure;
  }

  KernelRecord& record_;
  std::vector<Parameter> parameters_;
  opencl_c::GroupUse groups_;
};

}  // namespace

std::shared_ptr<const ForeignKernel> make_compiled_kernel(jit::OpenClKernel compiled) {
  return std::make_shared<CompiledKernel>(std::move(compiled));
}

}  // namespace falx

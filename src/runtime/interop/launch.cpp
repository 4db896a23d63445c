// Launching a driver's own kernel. It is a host task, since its buffers are lent as they are to
// one.
#include <sycl/interop_handle.hpp>

#include "runtime/commands/queue.hpp"
#include "runtime/error.hpp"
#include "runtime/interop/session.hpp"
#include "runtime/kernels/bundle.hpp"
#include "runtime/private.hpp"

#include <algorithm>

namespace falx {
namespace {

using ArgumentKind = backend::NativeArgument::Kind;

class NativeLaunch final : public HostTask {
public:
  NativeLaunch(backend::Native kernel, const LaunchShape& shape)
      : kernel_(std::move(kernel)), shape_(shape) {}

  void run(const sycl::interop_handle& handle) override {
    NativeSession& session = state_of(handle);
    backend::Interop& interop = session.interop(handle.get_backend());
    const auto& given = session.command().arguments;
    std::vector<void*> memories(given.size());
    std::vector<backend::NativeArgument> arguments(given.size());
    for (std::size_t i = 0; i < given.size(); ++i) {
      arguments[i] = given[i].given;
      if (given[i].accessor.access() == nullptr) continue;
      memories[i] = session.memory(interop, given[i].accessor);
      arguments[i].data = static_cast<const void*>(&memories[i]);
    }
    interop.launch(kernel_.get(), arguments, shape_, session.device().driver(),
                   session.queue(interop));
  }

private:
  backend::Native kernel_;
  LaunchShape shape_;
};

}  // namespace

void CommandGroup::add_native_kernel(const BundledKernel& kernel, const LaunchShape& shape) {
  begin_action(shape.kind == KernelKind::single_task ? "single_task" : "parallel_for");
  if (Private::state(kernel.bundle->context) != queue_.lane->context()) {
    fail(sycl::errc::invalid,
         "the kernel belongs to another context than the queue. Make it with queue::get_context.");
  }
  if (std::ranges::contains(shape.global, 0)) return;
  command_->host_task = std::make_unique<NativeLaunch>(kernel.native, shape);
}

void CommandGroup::set_value_argument(int index, const void* value, std::size_t bytes) {
  const void* copy = command_->store(value, bytes, alignof(std::max_align_t)).data();
  command_->arguments.push_back({{index, ArgumentKind::value, copy, bytes}});
}

void CommandGroup::set_pointer_argument(int index, const void* pointer) {
  command_->arguments.push_back({{index, ArgumentKind::pointer, pointer, 0}});
}

void CommandGroup::set_local_argument(int index, std::size_t bytes) {
  command_->arguments.push_back(
      {{index, ArgumentKind::local, nullptr, std::max<std::size_t>(bytes, 1)}});
}

void CommandGroup::set_memory_argument(int index, const AccessorHandle& accessor) {
  require(accessor);
  command_->arguments.push_back({{index, ArgumentKind::value, nullptr, sizeof(void*)}, accessor});
}

}  // namespace falx

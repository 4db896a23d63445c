#include "checker.hpp"

#include "bounds.hpp"
#include "codegen/cpu/check_abi.hpp"
#include "history.hpp"
#include "runtime/error.hpp"
#include "runtime/kernels/sizes.hpp"

#include <dlfcn.h>

namespace falx::host {
namespace {

using cpu::AccessKind, cpu::CheckedEvent;

std::string_view spelling(const History::Entry& access) {
  if (access.is_atomic) return access.writes ? "an atomic write" : "an atomic read";
  return access.writes ? "a write" : "a read";
}

class Checker {
public:
  explicit Checker(const CheckedKernel& kernel)
      : kernel_(kernel),
        group_size_(product(kernel.launch.shape.local)),
        report_(kernel.image->read(kernel.image->name), kernel.launch.shape,
                kernel.code->explanation),
        bounds_(*kernel.image, kernel.views, kernel.code),
        ordering_(report_, group_size_, kernel.launch.sub_group_size) {}

  void run_work_item(const void* closure) {
    // Groups come in order, and each starts with its first work-item.
    if (current_work_item().local_linear_id == 0) {
      first_item_ = groups_started_++ * group_size_;
      ordering_.start_group(first_item_);
      local_.clear();
    }
    kernel_.code->run(closure, nullptr, nullptr, nullptr, 0, 0);
    if (!has_trapped_) ordering_.leave_kernel(item());
  }

  void check(std::uintptr_t base, Extent bytes, AccessKind kind, std::uint32_t place) {
    const History::Entry access{
        .step = {item(), place},
        .time = ordering_.now(),
        .writes = kind == AccessKind::write || kind == AccessKind::atomic_write,
        .is_atomic = kind == AccessKind::atomic_read || kind == AccessKind::atomic_write};
    const std::size_t size = bytes.end - bytes.begin;
    const auto fail = [&](std::string_view how, std::string_view remedy) {
      report_.fail(access.step,
                   text(spelling(access), " of ", size, size == 1 ? " byte " : " bytes ", how),
                   remedy);
    };
    const auto space = bounds_.judge(base, bytes);
    if (!space) fail(space.error().where, space.error().remedy);
    if (space == Bounds::Space::unshared || has_trapped_) return;

    const bool is_local = space == Bounds::Space::local;
    const auto [rival, was_written] =
        (is_local ? local_ : global_).add(bytes.begin, size, access, ordering_);
    if (rival)
      fail(text("of ", is_local ? "local" : "global", " memory races with ", spelling(*rival),
                " by ", report_.describe(rival->step)),
           rival->step.item - first_item_ < group_size_ && group_size_ > 1
               ? "Put a group_barrier between them, or use atomic_ref for both."
               : "Give each work-item its own elements, use atomic_ref for both, or use two "
                 "kernels.");
    if (is_local && !was_written && (kind == AccessKind::read || kind == AccessKind::atomic_read))
      fail("of local memory that the work-group has not written",
           "Local memory starts with any contents. Write it first, and then call group_barrier.");
  }

  void note(CheckedEvent event, std::uint32_t place) {
    if (has_trapped_) return;  // The others may wait in vain for the work-item that ended.
    const Step step{item(), place};
    switch (event) {
      case CheckedEvent::group_barrier: return ordering_.arrive_with_group(step);
      case CheckedEvent::sub_group_barrier: return ordering_.arrive_with_sub_group(step);
      case CheckedEvent::acquire: return ordering_.acquire(step.item);
      case CheckedEvent::trap:
        has_trapped_ = true;
        return report_.print(step, "an assertion or a check of the standard library failed",
                             "The queue reports this as an asynchronous error.");
    }
  }

private:
  std::uint32_t item() const { return first_item_ + current_work_item().local_linear_id; }

  const CheckedKernel& kernel_;
  const std::uint32_t group_size_;
  const Report report_;
  Bounds bounds_;
  Ordering ordering_;
  History global_;
  History local_;
  std::uint32_t groups_started_ = 0;
  std::uint32_t first_item_ = 0;
  bool has_trapped_ = false;
};

thread_local Checker* checker = nullptr;

}  // namespace

void export_checks() {
  Dl_info backend{};
  dladdr(reinterpret_cast<void*>(&export_checks), &backend);
  dlopen(backend.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
}

bool run_checked(const CheckedKernel& kernel, const void* closure, Workspace& workspace) {
  Checker own{kernel};
  checker = &own;
  HostCopy launch = kernel.launch;
  launch.entry = [](const void* captures) { checker->run_work_item(captures); };
  const bool is_clean = run_host_copy(launch, closure, workspace, 0, launch.tiles());
  checker = nullptr;
  return is_clean;
}

}  // namespace falx::host

void __falx_check_access(std::uintptr_t base, std::uintptr_t address, std::uint64_t bytes,
                         falx::cpu::AccessKind kind, std::uint32_t place) noexcept {
  if (bytes != 0) falx::host::checker->check(base, {address, address + bytes}, kind, place);
}

void __falx_check_event(falx::cpu::CheckedEvent event, std::uint32_t place) noexcept {
  falx::host::checker->note(event, place);
}

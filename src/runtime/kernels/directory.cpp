#include "runtime/kernels/directory.hpp"

#include "runtime/commands/kernel_registry.hpp"
#include "runtime/error.hpp"
#include "runtime/kernels/compatibility.hpp"
#include "runtime/private.hpp"

#include <algorithm>
#include <unordered_map>

namespace falx {
namespace {

struct Index {
  std::vector<const void*> names;  ///< In the order of the files and of their source.
  std::unordered_map<const void*, std::vector<KernelDescriptor*>> descriptors;
};

// Files come and go while static objects are made and destroyed, so these are neither.
constinit std::mutex mutex;
constinit KernelList* newest_file = nullptr;
constinit Index* built_index = nullptr;
constinit bool has_plain_file = false;
constinit bool has_compiled_file = false;

/// Most programs never ask, so it is built when first needed. The caller holds the mutex.
const Index& index() {
  if (built_index != nullptr) return *built_index;
  std::vector<const KernelList*> files;
  for (const KernelList* file = newest_file; file != nullptr; file = file->next)
    files.insert(files.begin(), file);

  auto fresh = std::make_unique<Index>();
  for (const KernelList* file : files) {
    for (const auto* next = file->kernels; *next != nullptr; ++next) {
      KernelDescriptor& kernel = **next;
      if (kernel.image != nullptr) check_format(*kernel.image);
      if (kernel.name == nullptr) continue;
      auto& alike = fresh->descriptors[kernel.name];
      if (alike.empty()) fresh->names.push_back(kernel.name);
      if (!std::ranges::contains(alike, &kernel)) alike.push_back(&kernel);
    }
  }
  return *(built_index = fresh.release());
}

}  // namespace

std::vector<KernelDescriptor*> descriptors_of(const sycl::kernel_id& id) {
  const std::lock_guard lock(mutex);
  const auto found = index().descriptors.find(Private::state(id));
  return found != index().descriptors.end() ? found->second : std::vector<KernelDescriptor*>();
}

bool is_built_without_plugin() {
  const std::lock_guard lock(mutex);
  return has_plain_file && !has_compiled_file;
}

}  // namespace falx

void __falx_note_file(bool has_plugin) noexcept {
  const std::lock_guard lock(falx::mutex);
  (has_plugin ? falx::has_compiled_file : falx::has_plain_file) = true;
}

void __falx_add_kernels(falx::KernelList* list) noexcept {
  const std::lock_guard lock(falx::mutex);
  falx::has_compiled_file |= *list->kernels != nullptr && (*list->kernels)->image != nullptr;
  list->next = std::exchange(falx::newest_file, list);
  delete std::exchange(falx::built_index, nullptr);
}

void __falx_remove_kernels(falx::KernelList* list) noexcept {
  const std::lock_guard lock(falx::mutex);
  falx::KernelList** link = &falx::newest_file;
  while (*link != list) link = &(*link)->next;
  *link = list->next;
  delete std::exchange(falx::built_index, nullptr);
}

namespace sycl {

const char* kernel_id::get_name() const noexcept {
  const auto descriptors = falx::descriptors_of(*this);
  return descriptors.empty() ? "an unloaded kernel"
                             : falx::KernelRecord::of(*descriptors.front()).name().c_str();
}

kernel_id detail::id_of_kernel(const void* name) {
  const auto id = Private::make<kernel_id>(name);
  if (falx::descriptors_of(id).empty()) {
    falx::fail(errc::invalid,
               "get_kernel_id was given a type that names no kernel of this program. Give the "
               "name of a single_task or a parallel_for, or the type of its function object.");
  }
  return id;
}

std::vector<kernel_id> get_kernel_ids() {
  const std::lock_guard lock(falx::mutex);
  std::vector<kernel_id> ids;
  for (const void* name : falx::index().names) ids.push_back(falx::Private::make<kernel_id>(name));
  return ids;
}

bool is_compatible(const std::vector<kernel_id>& kernelIds, const device& dev) {
  return std::ranges::all_of(kernelIds, [&](const kernel_id& id) {
    return std::ranges::any_of(falx::descriptors_of(id), [&](const auto* kernel) {
      return falx::is_compatible(*kernel, falx::state_of(dev));
    });
  });
}

}  // namespace sycl

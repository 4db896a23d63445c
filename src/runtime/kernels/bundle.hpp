#pragma once

#include <sycl/kernel_bundle.hpp>

#include "runtime/backend_interop.hpp"
#include "runtime/kernels/specialization_values.hpp"

#include <variant>

namespace falx {

class ForeignKernel;
struct Library;

/// A kernel of a bundle, and the state of a sycl::kernel.
struct BundledKernel {
  sycl::kernel_id id;
  /// As they were when it was compiled. A joined bundle's kernels keep their own.
  SpecializationValues constants{};
  BundleState* bundle = nullptr;
  std::shared_ptr<const Library> library{};        ///< The OpenCL C that it was linked with.
  std::shared_ptr<const ForeignKernel> foreign{};  ///< Set if it is not SYCL's; it then has no id.
};

struct BundleContents {
  sycl::context context;
  std::vector<sycl::device> devices;  ///< Each once.
  std::vector<BundledKernel> kernels{};
  SpecializationValues constants{};
  /// The user named its kernels, so making it executable prepares them. A bundle of all kernels
  /// leaves that to their launches.
  bool is_chosen = false;
  std::vector<std::shared_ptr<void>> programs{};  ///< The driver's own.
  /// OpenCL C and SPIR-V, until they are executable,
  std::vector<std::shared_ptr<const backend::ProgramSource>> sources{};
  /// and their kernels from then on.
  std::vector<BundledKernel> named{};

  /// Null if it lacks the kernel.
  const BundledKernel* find(const sycl::kernel_id& id) const;
};

struct BundleState : BundleContents {
  template <sycl::bundle_state State>
  using Images = std::vector<sycl::device_image<State>>;

  BundleState(sycl::bundle_state state, BundleContents contents);
  BundleState(const BundleState&) = delete;
  BundleState& operator=(const BundleState&) = delete;

  std::variant<Images<sycl::bundle_state::input>, Images<sycl::bundle_state::object>,
               Images<sycl::bundle_state::executable>>
      images;
};

/// Each once. Throws errc::invalid if there is none, or one is not of the query's context.
BundleHandle::Devices devices_of(const BundleQuery& query);

/// Prepares what `contents` need in that state.
BundleHandle make_bundle(sycl::bundle_state state, BundleContents contents);

/// Builds `kernel` for each device of `bundle` that can run it.
std::vector<backend::Kernel*> load(const BundledKernel& kernel, const BundleContents& bundle);

}  // namespace falx

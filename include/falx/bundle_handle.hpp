// The compiled core of sycl::kernel_bundle: all that does not depend on the bundle's state.
#pragma once

#include <sycl/kernel.hpp>
#include <sycl/kernel_id.hpp>

namespace falx {

class FALX_API BundleHandle {
public:
  using Devices = std::vector<sycl::device>;
  using Kernels = std::vector<sycl::kernel_id>;

  explicit BundleHandle(std::shared_ptr<BundleState> state);

  bool empty() const noexcept;
  sycl::backend get_backend() const noexcept;
  sycl::context get_context() const noexcept;
  Devices get_devices() const noexcept;
  Kernels get_kernel_ids() const;
  bool has_kernel(const sycl::kernel_id& kernelId) const noexcept;
  bool has_kernel(const sycl::kernel_id& kernelId, const sycl::device& dev) const noexcept;
  bool contains_specialization_constants() const noexcept;
  bool native_specialization_constant() const noexcept;

protected:
  /// An array of the sycl::device_image of the bundle's state.
  const void* images() const;
  std::size_t image_count() const;
  bool equals(const BundleHandle& other) const;
  sycl::kernel find_kernel(const sycl::kernel_id& id) const;

  bool uses_constant(const void* id) const noexcept;
  void set_constant(const void* id, const void* value, std::size_t size, std::size_t alignment);
  const void* constant(const void* id) const;

private:
  friend sycl::detail::Private;
  std::shared_ptr<BundleState> state_;
};

/// What get_kernel_bundle and has_kernel_bundle are asked for.
struct BundleQuery {
  sycl::bundle_state state;
  const sycl::context& context;
  const BundleHandle::Devices& devices;
  const BundleHandle::Kernels* kernels;  ///< Null for all that are compatible.
};

FALX_API bool has_bundle(const BundleQuery& query);
FALX_API BundleHandle get_bundle(const BundleQuery& query);
/// Keeps the kernels that `select` takes. Unlike get_bundle, it prepares none of them.
FALX_API BundleHandle select_bundle(const BundleQuery& query,
                                    const std::function<bool(const sycl::kernel_id&)>& select);
FALX_API BundleHandle join_bundles(sycl::bundle_state state,
                                   const std::vector<BundleHandle>& bundles);

}  // namespace falx

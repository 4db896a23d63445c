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
  // These two find the kernels of OpenCL C and SPIR-V.
  bool ext_oneapi_has_kernel(const std::string& name) const;
  sycl::kernel ext_oneapi_get_kernel(const std::string& name) const;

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

/// OpenCL C or SPIR-V, which has no effect until it is built.
FALX_API BundleHandle source_bundle(const sycl::context& context,
                                    sycl::ext::oneapi::experimental::source_language language,
                                    const void* bytes, std::size_t size, bool is_text);

struct BuildSettings {
  std::string options;
  std::string* log = nullptr;
};

/// Takes a source bundle to the `object` or the `executable` state, for all its devices if
/// `devices` is null.
FALX_API BundleHandle build_source(const BundleHandle& source, sycl::bundle_state state,
                                   const BundleHandle::Devices* devices,
                                   const BuildSettings& settings);

}  // namespace falx

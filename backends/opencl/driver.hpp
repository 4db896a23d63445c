#pragma once

#include "api.hpp"
#include "common/memory_pool.hpp"

#include <mutex>

namespace falx::opencl {

/// The context that the usable devices of one platform share. It is made when first needed.
class SharedContext {
public:
  SharedContext() = default;
  /// The user's context. Like Falx's own, it is never released.
  explicit SharedContext(cl_context adopted) : context_{shared(adopted).release()} {}

  void add(cl_device_id device) { devices_.push_back(device); }

  cl_context get() {
    const std::lock_guard lock{mutex_};
    if (context_) return context_;
    cl_int status = CL_SUCCESS;
    context_ =
        api().clCreateContext(nullptr, devices_.size(), devices_.data(), nullptr, nullptr, &status);
    check(status, "create a context");
    return context_;
  }

  /// Fine-grained SVM, which all devices of the context share.
  common::MemoryPool& fine_grained_pool(const std::function<common::Slab(std::size_t)>& source) {
    const std::lock_guard lock{mutex_};
    return fine_grained_ ? *fine_grained_
                         : fine_grained_.emplace(backend::MemoryKind::host, source);
  }

private:
  std::optional<common::MemoryPool> fine_grained_;
  std::vector<cl_device_id> devices_;
  std::mutex mutex_;
  cl_context context_ = nullptr;
};

/// One device as its driver knows it.
struct DriverDevice {
  cl_platform_id platform;
  cl_device_id id;
  std::shared_ptr<SharedContext> context;

  template <typename T>
  T get(cl_device_info name) const {
    return query<T>(api().clGetDeviceInfo, id, name);
  }
  std::string get_text(cl_device_info name) const {
    return query_text(api().clGetDeviceInfo, id, name);
  }
  bool is_cpu() const { return (get<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0; }
  bool has_svm(cl_device_svm_capabilities kind) const {
    return (get<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES) & kind) != 0;
  }
  Symbol find(const char* function) const {
    return {api().clGetExtensionFunctionAddressForPlatform(platform, function)};
  }
  bool has_extension(const std::string& name) const {
    return (' ' + get_text(CL_DEVICE_EXTENSIONS) + ' ').contains(' ' + name + ' ');
  }
};

}  // namespace falx::opencl

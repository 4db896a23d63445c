#pragma once

#include "codegen/ptx/device_abi.hpp"
#include "device.hpp"

namespace falx::cuda {

/// One variant of a kernel. Any thread may call it.
class Code {
public:
  /// A launch never waits behind background work.
  enum class Urgency { now, background };

  /// Whether falx-jit has made any code for this process.
  static bool has_compiled();
  /// The best in precompiled_folder() that serves `wanted`.
  static ptx::Variant nearest_shipped(const KernelImage& image, const ptx::Variant& wanted);
  /// Null if the cache does not have it.
  static std::shared_ptr<Code> from_cache(const Device& device, const KernelImage& image,
                                          const ptx::Variant& variant);
  /// Compiles it if need be, and throws errc::build if that fails.
  static std::shared_ptr<Code> get(const Device& device, const KernelImage& image,
                                   const ptx::Variant& variant, Urgency urgency);

  /// `entry` is a CodeFacts and then the PTX.
  Code(const Device& device, const KernelImage& image, std::string_view entry);

  const ptx::CodeFacts& facts() const { return facts_; }
  /// Has the driver compile and load it at the first call, for good.
  CUfunc_st* function();
  void allow_all_shared_memory();

private:
  const Device& device_;
  ptx::CodeFacts facts_;
  std::string name_;
  std::string ptx_;
  std::once_flag is_loaded_;
  std::once_flag has_all_shared_memory_;
  CUfunc_st* function_ = nullptr;
};

}  // namespace falx::cuda

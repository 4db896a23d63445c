#pragma once

#include "jit/compilers.hpp"

#include <falx/kernel_image.hpp>

#include <memory>
#include <mutex>

namespace falx::jit {

/// Machine code of one kernel, mapped into the process.
class LoadedCode {
public:
  /// Takes over a handle from dlopen.
  explicit LoadedCode(void* library);

  const cpu::CompiledKernel& kernel() const { return *kernel_; }

private:
  std::unique_ptr<void, int (*)(void*)> library_;
  const cpu::CompiledKernel* kernel_;
};

/// Gets machine code from the cache, or else from falx-jit. Any thread may call it.
class CodeLoader {
public:
  /// `cache_dir` may be empty. Nothing is read or started before the first kernel is asked for.
  CodeLoader(const std::filesystem::path& compiler, std::filesystem::path cache_dir,
             std::string cpu_identity, unsigned cores);

  /// Throws errc::build if the kernel cannot be compiled.
  LoadedCode load(const KernelImage& image, const cpu::Variant& variant);

  std::optional<LoadedCode> load_if_cached(const KernelImage& image, const cpu::Variant& variant);

  bool is_cached(const KernelImage& image, const cpu::Variant& variant);

  static std::optional<LoadedCode> load_file(const std::filesystem::path& entry);

  /// Has the variant compiled into the cache at low priority, and does not wait for it. False if
  /// there is no cache, or the compiler has a request waiting already.
  bool compile_in_background(const KernelImage& image, const cpu::Variant& variant);

  Compilers& compilers() { return compilers_; }

private:
  /// Empty if there is no cache.
  std::filesystem::path entry_for(const KernelImage& image, const cpu::Variant& variant);
  void open_cache();

  const std::filesystem::path compiler_;
  std::filesystem::path cache_dir_;
  std::string toolchain_;
  std::once_flag cache_opened_;

  Compilers compilers_;
};

}  // namespace falx::jit

#include "code.hpp"

#include "jit/compilers.hpp"
#include "jit/precompiled.hpp"
#include "runtime/error.hpp"
#include "runtime/paths.hpp"
#include "runtime/settings.hpp"

#include <cstring>
#include <thread>

namespace falx::cuda {
namespace {

jit::Compilers& compilers() {
  static auto& all = *new jit::Compilers{compiler_file(), std::thread::hardware_concurrency()};
  return all;
}

struct Cache {
  Cache() {
    if (!toolchain.empty()) folder = jit::private_folder(settings().cache_dir, "cuda");
    // falx-jit inherits this variable, and makes other code under it.
    if (const char* merge = std::getenv(ptx::forced_merge_variable)) toolchain += merge;
  }

  std::filesystem::path folder;
  std::string toolchain = jit::stamp_of(compiler_file());
};

/// Empty if there is no cache.
std::filesystem::path entry_for(const KernelImage& image, const ptx::Variant& variant) {
  static const auto& cache = *new Cache;
  if (cache.folder.empty()) return {};
  return cache.folder /
         jit::derived_entry_name(image, jit::key_of(variant) + cache.toolchain, ".ptx");
}

std::filesystem::path shipped_file(const KernelImage& image, const ptx::Variant& variant) {
  return precompiled_folder() / jit::precompiled_name(image, variant);
}

std::string ask_for_ptx(const KernelImage& image, const ptx::Variant& variant,
                        Code::Urgency urgency) {
  if (!precompiled_folder().empty()) {
    std::string shipped = jit::read_entry(shipped_file(image, variant));
    if (shipped.empty()) fail_as_not_shipped(image.read(image.name), "--sm and this GPU's number");
    return shipped;
  }
  const auto compiler =
      urgency == Code::Urgency::now ? compilers().take() : compilers().take_for_background();
  return compiler.client.compile({.cache_entry = entry_for(image, variant),
                                  .image = std::string{image.bytes()},
                                  .ptx = variant},
                                 image.read(image.name), "CUDA");
}

}  // namespace

bool Code::has_compiled() { return compilers().has_compiled(); }

ptx::Variant Code::nearest_shipped(const KernelImage& image, const ptx::Variant& wanted) {
  for (std::uint32_t sm = wanted.architecture; sm >= ptx::oldest_architecture; --sm)
    for (const auto& group : {wanted.group, {}})
      if (const ptx::Variant variant{sm, wanted.driver, group, wanted.general_ids};
          exists(shipped_file(image, variant)))
        return variant;
  return wanted;
}

std::shared_ptr<Code> Code::from_cache(const Device& device, const KernelImage& image,
                                       const ptx::Variant& variant) {
  const std::string entry = jit::read_entry(entry_for(image, variant));
  return entry.empty() ? nullptr : std::make_shared<Code>(device, image, entry);
}

std::shared_ptr<Code> Code::get(const Device& device, const KernelImage& image,
                                const ptx::Variant& variant, Urgency urgency) {
  if (auto cached = from_cache(device, image, variant)) return cached;
  auto code = std::make_shared<Code>(device, image, ask_for_ptx(image, variant, urgency));
  // The driver has yet to compile it, which a launch should not wait for.
  if (urgency == Urgency::background) code->function();
  return code;
}

Code::Code(const Device& device, const KernelImage& image, std::string_view entry)
    : device_{device}, name_{image.read(image.name)}, ptx_{entry.substr(sizeof facts_)} {
  std::memcpy(&facts_, entry.data(), sizeof facts_);
}

/// The driver keeps the binary in a cache of its own. Its linker would hand that over, but compiles
/// for linking, which makes atomics and calls slower.
CUfunc_st* Code::function() {
  std::call_once(is_loaded_, [this] {
    const InContext scope{device_.context()};
    CUmod_st* module = nullptr;
    char log[4096]{};
    JitOption options[] = {JitOption::error_log, JitOption::error_log_bytes};
    void* values[] = {log, std::bit_cast<void*>(sizeof log)};
    const Result result =
        api().cuModuleLoadDataEx(&module, ptx_.c_str(), std::size(options), options, values);
    check(result, text("compile '", name_, "'"), log);
    check(api().cuModuleGetFunction(&function_, module, ptx::entry_name), "load a kernel");
  });
  return function_;
}

void Code::allow_all_shared_memory() {
  std::call_once(has_all_shared_memory_, [this] {
    check(api().cuFuncSetAttribute(function(), dynamic_shared_bytes_attribute,
                                   static_cast<int>(device_.gpu().shared_bytes_per_block)),
          "give a kernel its local memory");
  });
}

}  // namespace falx::cuda

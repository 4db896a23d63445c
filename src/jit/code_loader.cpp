#include "jit/code_loader.hpp"

#include "jit/cache_entry.hpp"
#include "runtime/error.hpp"

#include <dlfcn.h>

#include <atomic>
#include <cstdlib>
#include <cstring>

namespace falx::jit {
namespace {

namespace fs = std::filesystem;

/// Null if the entry is missing or damaged, or its file system allows no code to run.
void* open_entry(const fs::path& entry) {
  return !read_entry(entry).empty() ? dlopen(entry.c_str(), RTLD_NOW | RTLD_LOCAL) : nullptr;
}

/// Given a name that it knows, dlopen returns the old library, and descriptors get reused. So each
/// name spells a new number in binary, with steps that lead nowhere: "/" and "/.".
std::string unused_name(const File& file) {
  static std::atomic<unsigned> count = 0;
  std::string detour;
  for (unsigned number = ++count; number != 0; number /= 2) detour += number % 2 != 0 ? "/." : "/";
  return detour + file.path();
}

void* open_from_memory(std::string_view library, std::string_view kernel_name) {
  const File file = memory_file(library);
  void* handle = file ? dlopen(unused_name(file).c_str(), RTLD_NOW | RTLD_LOCAL) : nullptr;
  if (handle != nullptr) return handle;
  fail(
      sycl::errc::build,
      text("cannot load the code of '", kernel_name, "': ", file ? dlerror() : std::strerror(errno),
           ". Set FALX_CACHE_DIR to a folder of yours from which programs may run."));
}

}  // namespace

LoadedCode::LoadedCode(void* library)
    : library_(library, dlclose),
      kernel_(
          static_cast<const cpu::CompiledKernel*>(dlsym(library, cpu::compiled_kernel_symbol))) {
  if (kernel_ == nullptr)
    fail(sycl::errc::build,
         "falx-jit made a library with no kernel in it, which is a bug in Falx.");
}

CodeLoader::CodeLoader(const fs::path& compiler, fs::path cache_dir, std::string cpu_identity,
                       unsigned cores)
    : compiler_(compiler),
      cache_dir_(std::move(cache_dir)),
      toolchain_(std::move(cpu_identity)),
      compilers_(compiler, cores) {}

LoadedCode CodeLoader::load(const KernelImage& image, const cpu::Variant& variant) {
  const fs::path entry = entry_for(image, variant);
  if (auto code = load_file(entry)) return std::move(*code);

  const Compilers::Turn compiler = compilers_.take();
  // The thread that had the lock may have asked for the same.
  if (auto code = load_file(entry)) return std::move(*code);

  const std::string_view name = image.read(image.name);
  const std::string code = compiler.client.compile(
      {variant, false, entry, std::string{image.bytes()}}, name, "the host");

  // Debuggers and profilers can read the symbols of a library only if it is a real file.
  if (auto stored = load_file(entry)) return std::move(*stored);
  return LoadedCode{open_from_memory(code, name)};
}

std::optional<LoadedCode> CodeLoader::load_if_cached(const KernelImage& image,
                                                     const cpu::Variant& variant) {
  return load_file(entry_for(image, variant));
}

bool CodeLoader::is_cached(const KernelImage& image, const cpu::Variant& variant) {
  std::error_code ignored;
  return fs::exists(entry_for(image, variant), ignored);
}

std::optional<LoadedCode> CodeLoader::load_file(const fs::path& entry) {
  if (void* library = open_entry(entry)) return LoadedCode{library};
  return std::nullopt;
}

bool CodeLoader::compile_in_background(const KernelImage& image, const cpu::Variant& variant) {
  const fs::path entry = entry_for(image, variant);
  return !entry.empty() && compilers_.take_for_background().client.post(
                               {variant, true, entry, std::string{image.bytes()}});
}

fs::path CodeLoader::entry_for(const KernelImage& image, const cpu::Variant& variant) {
  std::call_once(cache_opened_, &CodeLoader::open_cache, this);
  return cache_dir_.empty() ? fs::path{} : cache_dir_ / entry_name(image, variant, toolchain_);
}

void CodeLoader::open_cache() {
  const std::string stamp = stamp_of(compiler_);
  cache_dir_ = stamp.empty() ? fs::path{} : private_folder(cache_dir_, "host");
  toolchain_ += stamp;
  // falx-jit inherits this variable, and makes other code under it.
  if (const char* layout = std::getenv(cpu::forced_layout_variable))
    toolchain_ += text(' ', layout);
}

}  // namespace falx::jit

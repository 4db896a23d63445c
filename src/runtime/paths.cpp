#include "runtime/paths.hpp"

#include <dlfcn.h>

namespace falx {

const std::filesystem::path& install_prefix() {
  static const auto* prefix = [] {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&install_prefix), &library);
    const auto file = std::filesystem::weakly_canonical(library.dli_fname);
    return new std::filesystem::path(file.parent_path().parent_path());
  }();
  return *prefix;
}

namespace {
// The loader may have found libfalx by a relative path, so look before the program changes folder.
[[gnu::constructor]] void find_prefix_at_load() { install_prefix(); }
}  // namespace

}  // namespace falx

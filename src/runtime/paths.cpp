#include "runtime/paths.hpp"

#include "runtime/error.hpp"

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

const std::filesystem::path& precompiled_folder() {
  static const auto* folder = [] {
    const auto place = install_prefix() / "lib" / "falx" / "precompiled";
    return new std::filesystem::path(exists(place) ? place : "");
  }();
  return *folder;
}

void fail_as_not_shipped(std::string_view kernel, std::string_view option) {
  fail(sycl::errc::build,
       text("'", install_prefix().native(), "' has no code of '", kernel,
            "' for this device, and no compiler. Run falx-ship again with ", option, "."));
}

namespace {
// The loader may have found libfalx by a relative path, so look before the program changes folder.
[[gnu::constructor]] void find_prefix_at_load() { install_prefix(); }
}  // namespace

}  // namespace falx

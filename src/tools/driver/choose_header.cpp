#include "tools/driver/choose_header.hpp"

#include "tools/driver/compilation.hpp"
#include "tools/driver/header_cache.hpp"
#include "tools/driver/preamble.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace falx::driver {
namespace {

namespace fs = std::filesystem;

std::string name_in(const std::string& macro_flag) { return leading_name(macro_flag.substr(2)); }

/// Built with those macros of the command line that its headers mention. Projects that differ only
/// in their own macros then share one.
std::optional<PrecompiledHeader> header_for(const fs::path& configuration,
                                            const Compilation& compilation) {
  llvm::StringSet<> relevant{"NDEBUG", "SYCL_LANGUAGE_VERSION"};
  for (;;) {
    std::vector<std::string> flags = compilation.flags;
    for (const std::string& macro : compilation.macros)
      if (relevant.contains(name_in(macro))) flags.push_back(macro);
    auto header = precompiled_header(configuration, flags);
    if (!header) return std::nullopt;

    for (const std::string& macro : compilation.macros)
      if (header->mentions(name_in(macro))) relevant.insert(name_in(macro));
    if (llvm::all_of(compilation.macros, [&](const std::string& macro) {
          return !relevant.contains(name_in(macro)) || llvm::is_contained(flags, macro);
        }))
      return header;
  }
}

/// Whether `folder` has another file under a name by which one of `headers` may have been included.
bool shadows(const fs::path& folder, const std::vector<std::string>& headers) {
  std::error_code ignored;
  llvm::StringSet<> entries;
  for (const fs::path& entry : fs::directory_iterator{folder, ignored})
    entries.insert(entry.filename().native());
  // The C++ library asks whether this one is there.
  if (entries.contains("tbb")) return true;
  return llvm::any_of(headers, [&](const llvm::StringRef header) {
    for (llvm::StringRef name = header; !(name = name.split('/').second).empty();) {
      const fs::path rival = folder / name.str();
      if (entries.contains(name.split('/').first) && is_regular_file(rival, ignored) &&
          !equivalent(rival, header.str(), ignored))
        return true;
    }
    return false;
  });
}

bool is_unaffected(const PrecompiledHeader& header, const Preamble& preamble,
                   const Compilation& compilation, const fs::path& own_headers) {
  // A guard that the command line defines would keep SYCL out.
  const auto matters = [&](const std::string& macro) {
    return header.mentions(macro) ||
           llvm::is_contained(llvm::map_range(compilation.macros, name_in), macro);
  };
  const auto is_users = [&](const std::string& name) {
    std::error_code ignored;
    return llvm::any_of(compilation.include_folders, [&](const fs::path& folder) {
      return is_regular_file(folder / name, ignored) &&
             !equivalent(folder / name, own_headers / name, ignored);
    });
  };
  return llvm::none_of(preamble.macros, matters) && llvm::none_of(preamble.headers, is_users);
}

}  // namespace

fs::path choose_header(const fs::path& configuration, std::span<const std::string> arguments) {
  const auto compilation = sort_arguments(arguments);
  if (!compilation || compilation->sources.empty()) return {};
  std::vector<Preamble> preambles;
  for (const std::string& source : compilation->sources) {
    auto preamble = read_preamble(source);
    if (!preamble) return {};
    preambles.push_back(std::move(*preamble));
  }

  const auto header = header_for(configuration, *compilation);
  const bool is_safe = header &&
                       llvm::all_of(preambles,
                                    [&](auto& each) {
                                      return is_unaffected(*header, each, *compilation,
                                                           configuration.parent_path() / "include");
                                    }) &&
                       llvm::none_of(compilation->include_folders, [&](const std::string& folder) {
                         return shadows(folder, header->headers);
                       });
  return is_safe ? header->file : fs::path{};
}

}  // namespace falx::driver

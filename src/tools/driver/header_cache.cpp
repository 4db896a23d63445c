// An entry is KEY.pch and KEY.list. The list has three parts, with a null byte between them: a
// fingerprint of the headers and of the .pch, the headers line by line, and their names.
#include "tools/driver/header_cache.hpp"

#include "jit/cache_entry.hpp"
#include "tools/driver/compilation.hpp"
#include "tools/driver/preamble.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/xxhash.h>
#include <llvm/TargetParser/Host.h>

#include <map>
#include <ranges>
#include <set>

namespace falx::driver {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;
using Headers = std::vector<std::string>;

constexpr std::size_t kept_headers = 8;
/// A younger one may be about to be opened.
constexpr std::chrono::hours shortest_life{1};

std::unique_ptr<llvm::MemoryBuffer> read(const fs::path& file) {
  auto buffer = llvm::MemoryBuffer::getFile(file.native(), false, /*RequiresNullTerminator=*/false);
  return buffer ? std::move(*buffer) : llvm::MemoryBuffer::getMemBuffer("");
}

Headers lines_of(StringRef text) {
  Headers lines;
  for (const StringRef line : llvm::split(text.rtrim('\n'), '\n')) lines.push_back(line.str());
  return lines;
}

std::string key_for(const fs::path& configuration, std::span<const std::string> flags) {
  std::string key = configuration.native() + '\0' + llvm::join(flags, StringRef{"", 1});
  if (key.contains("=native")) {
    key += llvm::sys::getHostCPUName();
    for (const auto& feature : llvm::sys::getHostCPUFeatures())
      if (feature.getValue()) key += feature.getKey();
  }
  for (const char* variable : include_path_variables)
    key += '\0' + llvm::sys::Process::GetEnv(variable).value_or("");
  // The last two are where Clang finds its own configuration and GCC's library.
  const fs::path clang = FALX_CLANG;
  for (const fs::path& tool :
       {configuration, configuration.parent_path() / "libfalx-plugin.so", clang,
        clang.parent_path(), fs::path{"/usr/lib/gcc/x86_64-linux-gnu"}})
    key += jit::stamp_of(tool);
  return key;
}

/// Clang itself checks no system header. The folders count too, since a new file may be looked for.
std::string fingerprint(const Headers& headers, const fs::path& precompiled) {
  std::set<fs::path> watched{headers.begin(), headers.end()};
  for (const fs::path header : headers) watched.insert(header.parent_path());
  std::string stamps = std::to_string(llvm::xxh3_64bits(read(precompiled)->getBuffer()));
  for (const fs::path& path : watched) stamps += jit::stamp_of(path);
  return std::to_string(llvm::xxh3_64bits(stamps));
}

std::string names_in(const Headers& headers) {
  llvm::StringSet<> names;
  for (const std::string& header : headers) {
    const auto buffer = read(header);
    for (StringRef rest = buffer->getBuffer(); !rest.empty();) {
      const std::string name = leading_name(rest);
      if (!name.empty()) names.insert(name);
      rest = rest.drop_front(name.size());
      // Only at the start of a line is a comment sure to be one.
      const StringRef next = rest.starts_with('\n') ? rest.ltrim() : "";
      rest = next.starts_with("/*")   ? next.split("*/").second
             : next.starts_with("//") ? next.substr(next.find('\n'))
                                      : rest.substr(1);
    }
  }
  return ' ' + llvm::join(names.keys(), " ") + ' ';
}

std::optional<PrecompiledHeader> look_up(const fs::path& list, const fs::path& file) {
  const std::string entry = jit::read_entry(list);
  const auto [stored, rest] = StringRef{entry}.split('\0');
  const auto [headers, names] = rest.split('\0');
  PrecompiledHeader found{file, lines_of(headers), names.str()};
  if (entry.empty() || stored != fingerprint(found.headers, file)) return std::nullopt;
  std::error_code ignored;
  last_write_time(list, fs::file_time_type::clock::now(), ignored);
  return found;
}

/// Says nothing if it fails: the compilation that follows will.
void build(const fs::path& list, const fs::path& file, const fs::path& configuration,
           std::span<const std::string> flags) {
  const std::string source = configuration.parent_path() / "precompiled.hpp";
  const std::string config = "--config=" + configuration.native();
  const std::string included = file.native() + ".included";
  const llvm::FileRemover remover{included};
  std::error_code ignored;
  fs::remove(included, ignored);  // Clang appends to it.
  std::vector<StringRef> arguments{FALX_CLANG, config};
  arguments.append_range(flags);
  arguments.insert(arguments.end(),
                   {"-Wno-unused-command-line-argument", "-fpch-instantiate-templates", "-Xclang",
                    "-sys-header-deps", "-Xclang", "-header-include-file", "-Xclang", included,
                    "-c", "-xc++-header", source, "-o", file.native()});
  const auto start = fs::file_time_type::clock::now();
  if (llvm::sys::ExecuteAndWait(FALX_CLANG, arguments, std::nullopt, {"", "", ""}) != 0) return;

  std::set<std::string> unique{source};
  unique.insert_range(lines_of(read(included)->getBuffer()));
  const Headers headers{unique.begin(), unique.end()};
  const bool is_settled = llvm::all_of(headers, [&](const fs::path& header) {
    std::error_code error;
    return header.is_absolute() && last_write_time(header, error) < start && !error;
  });
  if (is_settled)
    jit::store_entry(list, fingerprint(headers, file) + '\0' + llvm::join(headers, "\n") + '\0' +
                               names_in(headers));
}

void remove_least_used(const fs::path& folder) {
  std::error_code ignored;
  std::multimap<fs::file_time_type, fs::path, std::greater<>> by_use;
  for (fs::path file : fs::directory_iterator{folder, ignored})
    if (file.extension() == ".pch")
      by_use.emplace(std::max(last_write_time(file, ignored),
                              last_write_time(fs::path{file}.replace_extension(".list"), ignored)),
                     file);
  for (auto [used, file] : by_use | std::views::drop(kept_headers)) {
    if (used > fs::file_time_type::clock::now() - shortest_life) continue;
    remove(file, ignored);
    remove(file.replace_extension(".list"), ignored);
  }
}

}  // namespace

std::optional<PrecompiledHeader> precompiled_header(const fs::path& configuration,
                                                    std::span<const std::string> flags) {
  const fs::path folder = jit::private_folder(jit::cache_root(), "headers");
  if (folder.empty()) return std::nullopt;
  const fs::path list = folder / jit::keyed_entry_name(key_for(configuration, flags), ".list");
  const fs::path file = fs::path{list}.replace_extension(".pch");
  if (auto found = look_up(list, file)) return found;

  // The jobs of a parallel build wait for the first.
  const jit::File claim = jit::claim_entry(list);
  if (auto found = look_up(list, file)) return found;
  build(list, file, configuration, flags);
  remove_least_used(folder);
  return look_up(list, file);
}

}  // namespace falx::driver

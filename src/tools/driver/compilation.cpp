#include "tools/driver/compilation.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

namespace falx::driver {
namespace {

enum class Role { none, flag, macro, include_folder, unsafe };

struct Option {
  llvm::StringLiteral start;
  Role role;
  bool takes_value = false;  ///< In the same argument, or else in the next.
};

using enum Role;

// The first match applies.
constexpr Option options[] = {
    {"-D", macro, true},
    {"-U", macro, true},
    {"-I", include_folder, true},
    {"-isystem", include_folder, true},
    {"-idirafter", include_folder, true},
    {"-iquote", include_folder, true},

    {"-o", none, true},
    {"-l", none, true},
    {"-L", none, true},
    {"-MF", none, true},
    {"-MT", none, true},
    {"-MQ", none, true},
    {"-Xlinker", none, true},
    {"-Wl,", none},

    // These read or write files of their own, or pass on what this table cannot see.
    {"-fcoverage", unsafe},
    {"-fmodule", unsafe},
    {"-fpass-plugin", unsafe},
    {"-fpch", unsafe},
    {"-fplugin", unsafe},
    {"-fprofile", unsafe},
    {"-fsanitize-blacklist", unsafe},
    {"-fsanitize-ignorelist", unsafe},
    {"-fsave", unsafe},
    {"-fsyntax-only", unsafe},
    {"-ftime", unsafe},
    {"-mllvm", unsafe},
    {"-Wp,", unsafe},

    {"-f", flag},
    {"-g", flag},
    {"-m", flag},
    {"-O", flag},
    {"-pedantic", flag},
    {"-pthread", flag},
    {"-std=", flag},
    {"-W", flag},
};

constexpr llvm::StringLiteral idle_words[] = {"-c",
                                              "-S",
                                              "-MD",
                                              "-MMD",
                                              "-MP",
                                              "-pipe",
                                              "-rdynamic",
                                              "-s",
                                              "-shared",
                                              "-w",
                                              "--start-no-unused-arguments",
                                              "--end-no-unused-arguments"};

/// False for a file that another compiler would get.
bool add_input(Compilation& compilation, const std::string& file) {
  const llvm::StringRef extension = llvm::sys::path::extension(file);
  if (!llvm::is_contained({".cpp", ".cc", ".cxx"}, extension))
    return llvm::is_contained({".o", ".a", ".so"}, extension);
  compilation.sources.push_back(file);
  return true;
}

}  // namespace

std::optional<Compilation> sort_arguments(std::span<const std::string> arguments) {
  Compilation compilation;
  for (auto next = arguments.begin(); next != arguments.end();) {
    const std::string& argument = *next++;
    if (llvm::is_contained(idle_words, argument)) continue;
    if (!argument.starts_with('-')) {
      if (!add_input(compilation, argument)) return std::nullopt;
      continue;
    }
    const Option* option = llvm::find_if(options, [&](const Option& row) {
      return llvm::StringRef{argument}.starts_with(row.start);
    });
    if (option == std::end(options) || option->role == unsafe) return std::nullopt;

    std::string value = argument.substr(option->start.size());
    if (option->takes_value && value.empty() && next != arguments.end()) value = *next++;
    if (option->role == flag) compilation.flags.push_back(argument);
    if (option->role == macro) compilation.macros.push_back(option->start.str() + value);
    if (option->role == include_folder) compilation.include_folders.push_back(value);
  }
  for (const char* variable : include_path_variables)
    if (const auto folders = llvm::sys::Process::GetEnv(variable))
      for (const llvm::StringRef folder : llvm::split(*folders, ':'))
        compilation.include_folders.emplace_back(folder.empty() ? "." : folder);
  return compilation;
}

}  // namespace falx::driver

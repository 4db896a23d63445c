// falx++: Clang, with the plugin, the headers and the library of the tree that it lies in.

#include "tools/driver/choose_header.hpp"
#include "tools/driver/flags.hpp"
#include "tools/driver/response_files.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace {

std::string configuration_file() {
  const auto prefix = std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
  return prefix / "lib/falx/falx.cfg";
}

[[noreturn]] void become_clang(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {FALX_CLANG, "--config=" + configuration_file()});
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  execv(FALX_CLANG, pointers.data());
  throw std::system_error(errno, std::generic_category(),
                          "Clang 22 is needed (Debian's package is clang-22), but " FALX_CLANG
                          " cannot be run");
}

}  // namespace

int main(int argc, char** argv) try {
  auto arguments = std::span{argv, argv + argc}.subspan(1);
  // A build system puts its own compiler after the launcher.
  const bool is_launcher =
      arguments.size() >= 2 && arguments[0] == std::string_view{"--falx-launcher"};
  if (is_launcher) arguments = arguments.subspan(2);
  using namespace falx::driver;
  const std::vector<std::string> expanded = expand_response_files(arguments);
  std::vector<std::string> translated = translate_flags(expanded);
  // The flags were meant for that compiler, and it will link the object.
  if (is_launcher)
    translated.insert(translated.end(),
                      {"-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument",
                       "-Wno-unused-command-line-argument", "-fno-lto"});
  if (std::erase(translated, "-fno-falx-pch") == 0)
    if (const auto header = choose_header(configuration_file(), translated); !header.empty())
      translated.insert(translated.begin(), {"-include-pch", header});
  // What came in a file may be too long for a command line.
  const bool had_file = !std::ranges::equal(expanded, arguments);
  become_clang(had_file ? std::vector{as_response_file(translated)} : translated);
} catch (const std::exception& error) {
  std::fprintf(stderr, "falx++: error: %s\n", error.what());
  return 1;
}

#include "tools/driver/flags.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>

namespace falx::driver {
namespace {

enum class Action {
  replace,
  drop,
  drop_with_value,  ///< The next argument is the flag's value.
  keep_with_value,
  join_value,  ///< `-flag value` means `-flag=value`.
  refuse,
};

struct Flag {
  std::string_view pattern;  ///< A `*` at the end stands for any text.
  Action action;
  std::array<std::string_view, 6> text{};  ///< The replacement, or the reason to refuse.

  bool matches(std::string_view argument) const {
    if (!pattern.ends_with('*')) return argument == pattern;
    return argument.starts_with(pattern.substr(0, pattern.size() - 1));
  }
};

/// Clang hands a bare -mllvm to the assembler and the linker too, which lack the plugin.
constexpr Flag plugin_flag(std::string_view pattern, std::string_view option) {
  return {pattern,
          Action::replace,
          {"--start-no-unused-arguments", "-Xclang", "-mllvm", "-Xclang", option,
           "--end-no-unused-arguments"}};
}

using enum Action;

// The first match applies.
constexpr Flag flags[] = {
    plugin_flag("-ffalx-spirv", "-falx-spirv=true"),
    plugin_flag("-fno-falx-spirv", "-falx-spirv=false"),
    plugin_flag("-ffalx-keep-host-kernels", "-falx-keep-host-kernels=true"),
    plugin_flag("-fno-falx-keep-host-kernels", "-falx-keep-host-kernels=false"),

    {"-o", keep_with_value},
    {"-Xclang", keep_with_value},
    {"-Xlinker", keep_with_value},
    {"-mllvm", keep_with_value},

    {"-fp-model", join_value},
    {"-fp-model=precise", replace, {"-ffp-model=precise"}},
    {"-fp-model=strict", replace, {"-ffp-model=strict"}},
    {"-fp-model=consistent", replace, {"-ffp-contract=off"}},
    {"-fp-model=fast", replace, {"-ffp-model=fast"}},
    {"-fp-model=fast=1", replace, {"-ffp-model=fast"}},
    {"-fp-model=fast=2", replace, {"-ffp-model=aggressive"}},
    {"-fp-model=*", refuse, {"the models are precise, strict, consistent, fast and fast=2"}},
    {"-qopenmp", replace, {"-fopenmp"}},
    {"-fiopenmp", replace, {"-fopenmp"}},

    {"-sycl-std=2020", drop},
    {"-sycl-std=*", refuse, {"Falx implements SYCL 2020; use -sycl-std=2020"}},
    {"-fsycl-device-only", refuse, {"see a kernel's code with 'falx-jit --emit'"}},
    {"-fsycl-host-compiler*", refuse, {"Clang compiles the host code and the kernels together"}},

    // One binary serves every device, and each kernel has an image of its own.
    {"-fsycl", drop},
    {"-fsycl-targets=*", drop},
    {"-Xsycl-target-backend*", drop_with_value},
    {"-Xsycl-target-frontend*", drop_with_value},
    {"-Xsycl-target-linker*", drop_with_value},
    {"-Xs", drop_with_value},
    {"-fsycl-device-code-split*", drop},
    {"-fsycl-max-parallel-link-jobs=*", drop},
    {"-flink-huge-device-code", drop},

    // Falx always takes unnamed lambdas and 64-bit ids, and has one set of interfaces.
    {"-fsycl-unnamed-lambda", drop},
    {"-fno-sycl-unnamed-lambda", drop},
    {"-fsycl-id-queries-fit-in-int", drop},
    {"-fno-sycl-id-queries-fit-in-int", drop},
    {"-fpreview-breaking-changes", drop},

    // Makefiles pass this with an unset variable as its value.
    {"--gcc-toolchain=", drop},
};

const Flag* find_flag(std::string_view argument) {
  const Flag* flag = std::ranges::find_if(flags, [&](auto& row) { return row.matches(argument); });
  return flag == std::end(flags) ? nullptr : flag;
}

}  // namespace

std::vector<std::string> translate_flags(std::span<char* const> arguments) {
  std::vector<std::string> result;
  for (auto next = arguments.begin(); next != arguments.end();) {
    std::string argument = *next++;
    const auto take_value = [&]() -> std::string {
      if (next == arguments.end()) throw std::invalid_argument("'" + argument + "' needs a value");
      return *next++;
    };

    const Flag* flag = find_flag(argument);
    if (flag && flag->action == join_value) {
      argument += "=" + take_value();
      flag = find_flag(argument);
    }
    if (!flag) {
      result.push_back(argument);
    } else if (flag->action == replace) {
      for (const std::string_view word : flag->text)
        if (!word.empty()) result.emplace_back(word);
    } else if (flag->action == keep_with_value) {
      result.push_back(argument);
      result.push_back(take_value());
    } else if (flag->action == drop_with_value) {
      take_value();
    } else if (flag->action == refuse) {
      throw std::invalid_argument("'" + argument +
                                  "' is not supported: " + std::string{flag->text[0]});
    }
  }
  return result;
}

}  // namespace falx::driver

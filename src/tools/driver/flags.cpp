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

    // Clang would go on to link libfalx.
    {"c++-header", replace, {"c++-header", "-c"}},
    {"-xc++-header", replace, {"-xc++-header", "-c"}},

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
    {"-qno-openmp", replace, {"-fno-openmp"}},
    {"-qopenmp-simd", replace, {"-fopenmp-simd"}},
    {"-fopenmp-targets=*", refuse, {"Falx runs OpenMP on the host only"}},

    // Intel's names for what Clang has too.
    {"-fast", replace, {"-O3", "-ffp-model=fast"}},
    {"-fma", replace, {"-ffp-contract=fast"}},
    {"-no-fma", replace, {"-ffp-contract=off"}},
    {"-ftz", replace, {"--start-no-unused-arguments", "-mdaz-ftz", "--end-no-unused-arguments"}},
    {"-xHost", replace, {"-march=native"}},
    {"-xhost", replace, {"-march=native"}},
    {"-xSSE4.2", replace, {"-march=nehalem"}},
    {"-xAVX", replace, {"-march=sandybridge"}},
    {"-xCORE-AVX2", replace, {"-march=haswell"}},
    {"-xCORE-AVX512", replace, {"-march=skylake-avx512"}},

    // Hints for Intel's optimizer, its libraries and its messages.
    {"-no-ftz", drop},
    {"-prec-div", drop},
    {"-no-prec-div", drop},
    {"-ipo", drop},
    {"-no-ipo", drop},
    {"-ax*", drop},
    {"-qopt-*", drop},
    {"-fimf-*", drop},
    {"-fp-speculation=*", drop},
    {"-static-intel", drop},
    {"-shared-intel", drop},
    {"-lsycl", drop},
    {"-diag-disable=*", drop},
    {"-Rno-debug-disables-optimization", drop},
    {"-Wno-sycl-*", drop},
    {"-Wsycl-strict", drop},
    {"-Wno-incorrect-sub-group-size", drop},
    {"-qmkl*", refuse, {"oneMKL's SYCL interface needs DPC++'s runtime; link another library"}},

    // Code may test this macro before it includes SYCL.
    {"-fsycl",
     replace,
     {"--start-no-unused-arguments", "-DSYCL_LANGUAGE_VERSION=202012L",
      "--end-no-unused-arguments"}},
    {"-fno-sycl", drop},
    {"-sycl-std=2020", drop},
    {"-sycl-std=*", refuse, {"Falx implements SYCL 2020; use -sycl-std=2020"}},
    {"-fsycl-device-only", refuse, {"see a kernel's code with 'falx-jit --emit'"}},
    {"-fsycl-host-compiler*", refuse, {"Clang compiles the host code and the kernels together"}},
    {"-fsycl-link*", refuse, {"an object already holds its kernels; link it as any other"}},
    {"-fsycl-default-sub-group-size*",
     refuse,
     {"give each kernel [[sycl::reqd_sub_group_size(N)]]"}},
    {"-fintelfpga", refuse, {"Falx has no backend for FPGAs"}},

    // One binary serves every device, and each kernel has an image of its own.
    {"-fsycl-targets=*", drop},
    {"-fsycl-force-target=*", drop},
    {"-Xsycl-target-backend*", drop_with_value},
    {"-Xsycl-target-frontend*", drop_with_value},
    {"-Xsycl-target-linker*", drop_with_value},
    {"-Xarch_device", drop_with_value},
    {"-Xs", drop_with_value},
    {"-Xs*", drop},
    {"--offload-arch=*", drop},
    {"--offload-compress*", drop},
    {"--offload-new-driver", drop},
    {"--cuda-gpu-arch=*", drop},
    {"--cuda-path=*", drop},
    {"--rocm-*", drop},
    {"--acpp-*", drop},
    {"-ftarget-*", drop},
    {"-fsycl-device-code-split*", drop},
    {"-fsycl-device-lib=*", drop},
    {"-fsycl-libspirv-path=*", drop},
    {"-fsycl-max-parallel-link-jobs=*", drop},
    {"-flink-huge-device-code", drop},

    // Falx always takes unnamed lambdas, 64-bit ids and SYCL_EXTERNAL, optimizes kernels in its own
    // way, and has one set of interfaces.
    {"-fsycl-unnamed-lambda", drop},
    {"-fsycl-id-queries-fit-in-int", drop},
    {"-fsycl-rdc", drop},
    {"-fsycl-allow-device-image-dependencies", drop},
    {"-fsycl-dead-args-optimization", drop},
    {"-fsycl-early-optimizations", drop},
    {"-fsycl-optimize-non-user-code", drop},
    {"-fsycl-instrument-device-code", drop},
    {"-fsycl-range-rounding=*", drop},
    {"-fsycl-exp-range-rounding", drop},
    {"-fno-sycl-*", drop},
    {"-fpreview-breaking-changes", drop},
    {"-fsycl-*", refuse, {"Falx has nothing like it; leave it out if the program can do without"}},

    // GCC's, from a project that is configured for it.
    {"-fconcepts*", drop},
    {"-fcoroutines", drop},
    {"-fno-gnu-unique", drop},
    {"-fopt-info*", drop},
    {"-fvect-cost-model=*", drop},

    // Makefiles pass this with an unset variable as its value.
    {"--gcc-toolchain=", drop},
};

const Flag* find_flag(std::string_view argument) {
  const Flag* flag = std::ranges::find_if(flags, [&](auto& row) { return row.matches(argument); });
  return flag == std::end(flags) ? nullptr : flag;
}

}  // namespace

std::vector<std::string> translate_flags(std::span<const std::string> arguments) {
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

#include "codegen/opencl_c/builtin_wrappers.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

namespace falx::opencl_c {
namespace {

struct Rewrite {
  const char* pattern;
  const char* replacement;
};

/// From a family of names to its template in <falx/opencl_c_builtins.hpp>. The first match counts.
constexpr Rewrite names[] = {
    {"^convert_([a-z]+)[0-9]*(_sat)?(_rt.)?$", "convert<\\1_type, range\\2, rounding\\3>"},
    {"^vload([0-9]+)$", "vload<\\1>"},
    {"^vstore[0-9]+$", "vstore"},
    {"^vload(a?)_half([0-9]*)$", "vload_half<half\\1_layout, \\2 + 0>"},
    {"^vstore(a?)_half[0-9]*(_rt.)?$", "vstore_half<half\\1_layout, rounding\\2>"},
    {"^(native|half)_(.+)$", "native::\\2"},
    {"^(atomic|atom)_(add|sub|xchg|inc|dec|min|max|and|or|xor)$", "relaxed<fetch_\\2>"},
    {"^atom_cmpxchg$", "atomic_cmpxchg"},
    {"^atomic_(fetch_[a-z]+)(_explicit)?$", "ordered<\\1>"},
    {"^(atomic_compare_exchange)_(strong|weak)(_explicit)?$", "\\1"},
    {"^(atomic_.+)_explicit$", "\\1"},
    {"^((work|sub)_group)_(reduce|scan_..clusive)_(add|min|max)$", "\\3<this_\\1, combine_\\4>"},
    {"^((work|sub)_group)_(all|any|broadcast)$", "group_\\3<this_\\1>"},
};

/// From the demangler's words to C++. Each applies as often as it matches.
constexpr Rewrite types[] = {
    {" (CL[a-z]+|_Atomic|volatile)", ""},
    {"^(.+) vector\\[([0-9]+)\\]", "Vector<\\1, \\2>"},
};

constexpr llvm::StringLiteral line_prefix = "built-in ";

std::string function_for(llvm::StringRef name) {
  for (const auto& [pattern, replacement] : names)
    if (const llvm::Regex family{pattern}; family.match(name)) return family.sub(replacement, name);
  return name.str();
}

std::string cpp_type(std::string type) {
  for (const auto& [pattern, replacement] : types)
    for (const llvm::Regex words{pattern}; words.match(type);) type = words.sub(replacement, type);
  return type;
}

std::string write_wrapper(llvm::StringRef symbol) {
  const std::string signature = llvm::demangle(symbol);
  const auto [name, rest] = llvm::StringRef{signature}.split('(');
  llvm::SmallVector<llvm::StringRef> words;
  rest.drop_back().split(words, ", ", /*MaxSplit=*/-1, /*KeepEmpty=*/false);

  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  for (const auto& [index, type] : llvm::enumerate(words)) {
    parameters.push_back(llvm::formatv("{0} a{1}", cpp_type(type.str()), index));
    arguments.push_back(llvm::formatv("operand(a{0})", index));
  }
  return llvm::formatv(
      "#line 1 \"{0}{1}\"\n"
      "extern \"C\" auto {2}({3}) {{ return result([&] {{ return opencl_c::{4}({5}); }); }\n",
      line_prefix, name, symbol, llvm::join(parameters, ", "), function_for(name),
      llvm::join(arguments, ", "));
}

}  // namespace

std::string write_wrappers(const llvm::Module& module) {
  std::vector<std::string> wrappers;
  for (const llvm::Function& function : module)
    if (function.isDeclaration() && function.getName().starts_with("_Z"))
      wrappers.push_back(write_wrapper(function.getName()));
  if (wrappers.empty()) return {};
  // Programs that call the same built-ins then share a cache entry.
  llvm::sort(wrappers);
  // The macro picks the headers' forms for a code generator, and not those for plain g++.
  return "#define __SYCL_SINGLE_SOURCE__ 1\n"
         "#include <falx/opencl_c_builtins.hpp>\nnamespace falx::opencl_c {\n" +
         llvm::join(wrappers, "") + "}\n";
}

std::vector<std::string> failed_wrappers(llvm::StringRef log) {
  std::vector<std::string> failed;
  for (llvm::StringRef line : llvm::split(log, '\n')) {
    if (!line.consume_front(line_prefix)) continue;
    const std::string name = line.split(':').first.str();
    if (!llvm::is_contained(failed, name)) failed.push_back(name);
  }
  return failed;
}

}  // namespace falx::opencl_c

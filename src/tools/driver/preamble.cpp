#include "tools/driver/preamble.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>

namespace falx::driver {
namespace {

using llvm::StringRef;

constexpr int deepest_include = 8;

/// Those of C++ have no extension.
bool is_standard(StringRef header) {
  constexpr llvm::StringLiteral of_c[] = {
      "assert.h",   "ctype.h",     "errno.h", "fcntl.h",  "float.h",  "getopt.h",
      "inttypes.h", "limits.h",    "math.h",  "memory.h", "stdarg.h", "stdbool.h",
      "stddef.h",   "stdint.h",    "stdio.h", "stdlib.h", "string.h", "sys/stat.h",
      "sys/time.h", "sys/types.h", "time.h",  "unistd.h"};
  return header.find_first_of("./") == StringRef::npos || llvm::is_contained(of_c, header);
}

/// Cuts off the next line that has more than comments. It is "?" where a simple reading could err.
StringRef take_line(StringRef& text) {
  while (!(text = text.ltrim()).empty()) {
    if (text.consume_front("/*")) {
      text = text.split("*/").second;
      continue;
    }
    const StringRef line = text.take_until([](char letter) { return letter == '\n'; }).rtrim();
    text = text.drop_front(line.size());
    if (line.ends_with("\\") || line.contains('\r')) return "?";
    if (line.starts_with("//")) continue;
    return line.count("/*") > line.count("*/") ? "?" : line;
  }
  return "";
}

enum class Outcome { has_sycl, goes_on, does_more };

Outcome read_file(const std::filesystem::path& file, Preamble& preamble, int depth);

Outcome read_include(StringRef operand, const std::filesystem::path& folder, Preamble& preamble,
                     int depth) {
  const bool is_quoted = operand.consume_front("\"");
  if (!is_quoted && !operand.consume_front("<")) return Outcome::does_more;
  const std::string header = operand.split(is_quoted ? '"' : '>').first.str();
  if (is_quoted) return read_file(folder / header, preamble, depth + 1);
  preamble.headers.push_back(header);
  if (header == "sycl/sycl.hpp" || header == "CL/sycl.hpp") return Outcome::has_sycl;
  return is_standard(header) ? Outcome::goes_on : Outcome::does_more;
}

Outcome read_file(const std::filesystem::path& file, Preamble& preamble, int depth) {
  std::error_code ignored;
  // A pipe can be read only once.
  if (depth > deepest_include || !is_regular_file(file, ignored)) return Outcome::does_more;
  const auto buffer = llvm::MemoryBuffer::getFile(file.native());
  if (!buffer) return Outcome::does_more;
  StringRef text = (*buffer)->getBuffer();
  text.consume_front("\xEF\xBB\xBF");

  std::string guard;  // That the next line must define.
  for (bool is_first = true;; is_first = false) {
    StringRef line = take_line(text);
    if (line.empty()) return Outcome::goes_on;
    if (!line.consume_front("#")) return Outcome::does_more;
    const std::string directive = leading_name(line = line.ltrim());
    const StringRef operand = line.drop_front(directive.size()).ltrim();
    const std::string name = leading_name(operand);
    if (!guard.empty() && (directive != "define" || std::exchange(guard, {}) != name))
      return Outcome::does_more;

    if (directive == "include") {
      const Outcome outcome = read_include(operand, file.parent_path(), preamble, depth);
      if (outcome != Outcome::goes_on) return outcome;
    } else if (directive == "define") {
      preamble.macros.push_back(name);
    } else if (directive == "ifndef" && is_first && depth > 0 &&
               !llvm::is_contained(preamble.macros, name)) {
      guard = name;
    } else if (directive != "pragma" || name != "once") {
      return Outcome::does_more;
    }
  }
}

}  // namespace

std::string leading_name(std::string_view text) {
  return StringRef{text}
      .take_while([](char letter) { return llvm::isAlnum(letter) || letter == '_'; })
      .str();
}

std::optional<Preamble> read_preamble(const std::filesystem::path& source) {
  Preamble preamble;
  if (read_file(source, preamble, 0) != Outcome::has_sycl) return std::nullopt;
  return preamble;
}

}  // namespace falx::driver

// What a source file does before it includes SYCL.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace falx::driver {

struct Preamble {
  std::vector<std::string> headers;  ///< Of the standard libraries, if no other has their name.
  std::vector<std::string> macros;
};

/// Empty unless `source` comes to SYCL's header through nothing but comments, those headers, macro
/// definitions, and headers beside it that do the same.
std::optional<Preamble> read_preamble(const std::filesystem::path& source);

/// The identifier that `text` starts with.
std::string leading_name(std::string_view text);

}  // namespace falx::driver

#include "runtime/foreign/source_checks.hpp"

#include "codegen/spirv/instructions.hpp"
#include "runtime/error.hpp"

#include <algorithm>
#include <bit>

namespace falx {
namespace {

constexpr std::string_view known_options[] = {
    "-cl-denorms-are-zero",
    "-cl-fast-relaxed-math",
    "-cl-finite-math-only",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-kernel-arg-info",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-opt-disable",
    "-cl-single-precision-constant",
    "-cl-std=CL1.1",
    "-cl-std=CL1.2",
    "-cl-std=CL2.0",
    "-cl-std=CL3.0",
    "-cl-strict-aliasing",
    "-cl-uniform-work-group-size",
    "-cl-unsafe-math-optimizations",
    "-g",
    "-w",
    "-Werror",
};

/// Double quotes keep spaces in a word.
std::vector<std::string> split_options(const std::string& options) {
  std::vector<std::string> words(1);
  bool is_quoted = false;
  for (const char letter : options) {
    if (letter == '"')
      is_quoted = !is_quoted;
    else if (!is_quoted && std::isspace(letter, std::locale::classic()))
      words.emplace_back();
    else
      words.back() += letter;
  }
  std::erase(words, "");
  return words;
}

[[noreturn]] void refuse_spirv(std::string_view reason) {
  fail(sycl::errc::invalid,
       text("the bytes are not a SPIR-V module of kernels: ", reason,
            ". Pass the whole of a file such as 'clang --target=spirv64' makes, read as binary."));
}

}  // namespace

std::string plain_text(std::string_view source) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (source.starts_with(byte_order_mark)) source.remove_prefix(byte_order_mark.size());
  return std::string(source.substr(0, source.find_last_not_of('\0') + 1));
}

std::string checked_spirv(std::string_view bytes) {
  constexpr std::uint32_t magic = 0x0723'0203;
  constexpr std::uint32_t physical_64 = 2;
  std::vector<std::uint32_t> words = spirv::words_of(bytes);
  if (!words.empty() && words[0] == std::byteswap(magic))
    for (std::uint32_t& word : words) word = std::byteswap(word);
  if (words.empty() || words[0] != magic) refuse_spirv("they do not start with its magic number");

  const std::vector<spirv::Instruction> all = spirv::instructions_of(words);
  if (bytes.size() % 4 != 0 || all.empty() || all.back().opcode != spirv::Opcode::function_end ||
      std::to_address(all.back().operands.end()) != std::to_address(words.end()))
    refuse_spirv("they are cut short or damaged");
  const auto model =
      std::ranges::find(all, spirv::Opcode::memory_model, &spirv::Instruction::opcode);
  if (model == all.end() || model->operands.empty() || model->operands[0] != physical_64)
    refuse_spirv("the module is a shader, or its addresses are not 64 bits wide");
  return {reinterpret_cast<const char*>(words.data()), bytes.size()};
}

std::vector<std::string> standard_options(const std::string& options, Unknown unknown) {
  std::vector<std::string> arguments;
  const std::vector<std::string> words = split_options(options);
  for (auto word = words.begin(); word != words.end(); ++word) {
    const bool has_value = word->starts_with("-D") || word->starts_with("-I");
    std::string option = *word;
    if (has_value && option.size() == 2 && word + 1 != words.end()) option += *++word;
    if (has_value ? option.size() > 2 : std::ranges::contains(known_options, option)) {
      arguments.push_back(std::move(option));
    } else if (unknown == Unknown::refuse) {
      fail(sycl::errc::invalid, text("'", option, "' is not a build option of OpenCL C. Use -D ",
                                     "NAME, -I FOLDER, ", join(known_options, ", "), "."));
    }
  }
  return arguments;
}

}  // namespace falx

// Reading a SPIR-V module, as far as the runtime and the backends need to. It needs no LLVM.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace falx::spirv {

enum class Opcode : std::uint16_t {
  memory_model = 14,
  entry_point = 15,
  type_int = 21,
  type_array = 28,
  type_pointer = 32,
  constant = 43,
  function = 54,
  function_end = 56,
  variable = 59,
};

struct Instruction {
  Opcode opcode;
  std::span<const std::uint32_t> operands;
};

inline std::vector<std::uint32_t> words_of(std::string_view module) {
  std::vector<std::uint32_t> words(module.size() / 4);
  if (!words.empty()) std::memcpy(words.data(), module.data(), words.size() * 4);
  return words;
}

/// Up to the first that is malformed.
inline std::vector<Instruction> instructions_of(std::span<const std::uint32_t> words) {
  constexpr std::size_t header_words = 5;
  std::vector<Instruction> all;
  for (std::size_t at = header_words; at < words.size();) {
    const std::size_t length = words[at] >> 16;
    if (length == 0 || length > words.size() - at) break;
    all.push_back({static_cast<Opcode>(words[at] & 0xffff), words.subspan(at + 1, length - 1)});
    at += length;
  }
  return all;
}

inline bool has_entry(std::string_view module, std::string_view name) {
  const std::vector<std::uint32_t> words = words_of(module);
  return std::ranges::any_of(instructions_of(words), [&](const Instruction& each) {
    return each.opcode == Opcode::entry_point &&
           reinterpret_cast<const char*>(&each.operands[2]) == name;
  });
}

}  // namespace falx::spirv

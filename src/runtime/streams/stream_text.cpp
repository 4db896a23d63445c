#include "runtime/streams/stream_text.hpp"

#include "runtime/streams/pieces.hpp"

#include <bit>
#include <charconv>
#include <cmath>
#include <format>

// Numbers come out as std::ostream writes them, which itself takes several times as long.

namespace falx {
namespace {

using Kind = StreamRecord::Kind;

std::string whole_number(std::uint64_t value, const StreamFormat& format, bool is_signed) {
  using enum StreamFormat::Base;
  const bool shows_base = format.show_base && value != 0;
  if (format.base == hexadecimal) return std::format("{}{:x}", shows_base ? "0x" : "", value);
  if (format.base == octal) return std::format("{}{:o}", shows_base ? "0" : "", value);
  if (!is_signed) return std::to_string(value);
  const auto number = static_cast<std::int64_t>(value);
  return format.show_plus ? std::format("{:+}", number) : std::to_string(number);
}

std::string real_number(double value, const StreamFormat& format) {
  using enum std::chars_format;
  constexpr std::chars_format notations[] = {general, fixed, scientific, hex};  // As in Notation.
  const std::chars_format notation = notations[static_cast<int>(format.notation)];
  const int precision = format.has_precision ? format.precision : 6;

  char digits[600];  // The largest double, at the highest precision.
  const double size = std::abs(value);
  char* end = notation == hex
                  ? std::to_chars(digits, std::end(digits), size, hex).ptr
                  : std::to_chars(digits, std::end(digits), size, notation, precision).ptr;
  std::string word;
  if (std::signbit(value) || format.show_plus) word += std::signbit(value) ? '-' : '+';
  if (notation == hex && std::isfinite(size)) word += "0x";
  word.append(digits, end);
  return word;
}

void write(std::string& out, const StreamRecord& record) {
  const std::uint64_t value = record.value;
  const StreamFormat& format = record.format;
  const auto pad = [&](const std::string& word) {
    if (word.size() < format.width) out.append(format.width - word.size(), ' ');
    out += word;
  };
  switch (record.kind) {
    case Kind::text: append_text(out, record); break;
    case Kind::character: out += static_cast<char>(value); break;
    case Kind::boolean: pad(value != 0 ? "true" : "false"); break;
    case Kind::signed_integer: pad(whole_number(value, format, true)); break;
    case Kind::unsigned_integer: pad(whole_number(value, format, false)); break;
    case Kind::float_bits:
      pad(real_number(std::bit_cast<float>(static_cast<std::uint32_t>(value)), format));
      break;
    case Kind::double_bits: pad(real_number(std::bit_cast<double>(value), format)); break;
    case Kind::address: pad(value != 0 ? std::format("{:#x}", value) : "0"); break;
  }
}

}  // namespace

std::string text_of(std::span<const StreamRecord> records, bool some_are_lost) {
  std::string out;
  const auto write_piece = [&](const Piece& piece) {
    for (const StreamRecord* part : piece) write(out, *part);
  };
  for (const auto& [work_item, piece] : for_each_flushed_piece(records, write_piece)) {
    write_piece(piece);
    if (some_are_lost && !out.ends_with('\n')) out += '\n';
  }
  return out;
}

}  // namespace falx

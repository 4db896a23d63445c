#include "runtime/streams/printf_text.hpp"

#include "runtime/streams/pieces.hpp"

#include <falx/print_log.hpp>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <optional>
#include <variant>

namespace falx {
namespace {

using Kind = StreamRecord::Kind;
using Argument = std::variant<std::monostate, std::uint64_t, double, std::string>;

class Arguments {
public:
  /// The last record only ends the call.
  explicit Arguments(const Piece& piece) : next_(piece.begin()), end_(piece.end() - 1) {}

  Argument take() {
    if (next_ == end_) return {};
    if ((*next_)->kind == Kind::text) return take_text();
    const StreamRecord& record = **next_++;
    if (record.kind == Kind::double_bits) return std::bit_cast<double>(record.value);
    if (record.kind != Kind::float_bits) return record.value;
    return double{std::bit_cast<float>(static_cast<std::uint32_t>(record.value))};
  }

  std::string take_text() {
    std::string text;
    for (bool is_full = true; is_full && next_ != end_; ++next_) {
      append_text(text, **next_);
      is_full = (*next_)->value >> 56 != 0;
    }
    return text;
  }

private:
  Piece::const_iterator next_;
  Piece::const_iterator end_;
};

template <typename T>
std::optional<std::string> formatted(const std::string& conversion, T value) {
  const int length = std::snprintf(nullptr, 0, conversion.c_str(), value);
  if (length < 0) return std::nullopt;
  std::string text(length, '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

/// The C library gets only an argument of the type that `conversion` makes it read.
std::optional<std::string> convert(const std::string& conversion, const Argument& argument) {
  const auto is_one_of = [&](std::string_view letters) {
    return letters.contains(conversion.back());
  };
  if (conversion.find_first_of("$L") != std::string::npos) return std::nullopt;
  const bool is_wide = conversion.find_first_of("ljzt") != std::string::npos;
  if (const auto* text = std::get_if<std::string>(&argument); text && is_one_of("s") && !is_wide)
    return formatted(conversion, text->c_str());
  if (const auto* real = std::get_if<double>(&argument); real && is_one_of("aAeEfFgG"))
    return formatted(conversion, *real);
  const auto* whole = std::get_if<std::uint64_t>(&argument);
  if (whole == nullptr || !is_one_of("cdiouxXp")) return std::nullopt;
  if (is_one_of("p")) return formatted(conversion, std::bit_cast<void*>(*whole));
  return is_wide ? formatted(conversion, *whole)
                 : formatted(conversion, static_cast<std::uint32_t>(*whole));
}

/// With the value of each `*` in its place.
std::string with_widths(std::string_view conversion, Arguments& arguments) {
  std::string whole;
  for (const char letter : conversion) {
    const Argument width = letter == '*' ? arguments.take() : Argument{};
    const auto* given = std::get_if<std::uint64_t>(&width);
    const int number = given != nullptr ? static_cast<int>(*given) : 0;
    if (letter != '*')
      whole += letter;
    else if (number < 0 && whole.ends_with('.'))
      whole.pop_back();
    else
      whole += std::to_string(number);
  }
  return whole;
}

void write_call(std::string& out, Arguments arguments) {
  const std::string format = arguments.take_text();
  for (auto next = format.begin(); next != format.end();) {
    const auto start = std::find(next, format.end(), '%');
    const auto last =
        std::find_if(start + (start != format.end() ? 1 : 0), format.end(), ends_conversion);
    out.append(next, last == format.end() ? last : start);
    if (last == format.end()) return;
    next = last + 1;
    if (*last == '%') {
      out += '%';
      continue;
    }
    const std::string conversion = with_widths({start, next}, arguments);
    out += convert(conversion, arguments.take()).value_or(conversion);
  }
}

}  // namespace

std::string printf_text(std::span<const StreamRecord> records) {
  std::string out;
  for_each_flushed_piece(records, [&](const Piece& piece) { write_call(out, Arguments{piece}); });
  return out;
}

}  // namespace falx

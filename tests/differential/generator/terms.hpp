// Pieces of C++ whose range of values is known, so that none has undefined behaviour.
#pragma once

#include <ostream>
#include <sstream>
#include <string>
#include <string_view>

namespace falx::differential {

/// Holds every 64-bit integer exactly.
using Bound = long double;

struct Type {
  std::string_view name;
  int bytes = 0;
  Bound lowest = 0;
  Bound highest = 0;
  bool is_real = false;

  bool operator==(const Type&) const = default;
};

inline constexpr Type i8{"std::int8_t", 1, -0x1p7L, 0x1p7L - 1};
inline constexpr Type u8{"std::uint8_t", 1, 0, 0x1p8L - 1};
inline constexpr Type i16{"short", 2, -0x1p15L, 0x1p15L - 1};
inline constexpr Type u16{"std::uint16_t", 2, 0, 0x1p16L - 1};
inline constexpr Type i32{"int", 4, -0x1p31L, 0x1p31L - 1};
inline constexpr Type u32{"unsigned", 4, 0, 0x1p32L - 1};
inline constexpr Type i64{"long", 8, -0x1p63L, 0x1p63L - 1};
inline constexpr Type u64{"std::size_t", 8, 0, 0x1p64L - 1};
inline constexpr Type f32{"float", 4, -1000, 1000, true};
inline constexpr Type f64{"double", 8, -1000, 1000, true};

inline constexpr Type all_types[] = {i8, u8, i16, u16, i32, i32, u32, u32, i64, u64, f32, f32, f64};
/// The integers that C++ computes in.
inline constexpr Type word_types[] = {i32, i32, u32, i64, u64};

struct Term {
  std::string text;
  Type type;
  Bound lowest = type.lowest;
  Bound highest = type.highest;

  bool lies_in(Bound from, Bound to) const { return lowest >= from && highest <= to; }
};

inline std::ostream& operator<<(std::ostream& out, const Type& type) { return out << type.name; }
inline std::ostream& operator<<(std::ostream& out, const Term& term) { return out << term.text; }

/// The pattern, with each `$` replaced by the next of the parts.
template <typename... Parts>
std::string fill(std::string_view pattern, const Parts&... parts) {
  std::ostringstream out;
  [[maybe_unused]] const auto put = [&](const auto& part) {
    const std::size_t hole = pattern.find('$');
    out << pattern.substr(0, hole) << part;
    pattern.remove_prefix(hole + 1);
  };
  (put(parts), ...);
  out << pattern;
  return out.str();
}

Term constant(long value);
Term convert(const Term& term, const Type& type);

// These work in the type of `a`, which is a word. They wrap where they might overflow.

/// `operation` is one of + - *.
Term arithmetic(const Term& a, char operation, const Term& b);
/// `operation` is one of & | ^.
Term bitwise(const Term& a, char operation, const Term& b);
/// `operation` is / or %.
Term division(const Term& a, char operation, const Term& b);
Term shift_left(const Term& a, const Term& count);
Term shift_right(const Term& a, const Term& count);
Term minimum(const Term& a, const Term& b);
Term maximum(const Term& a, const Term& b);
Term choice(const std::string& condition, const Term& a, const Term& b);

}  // namespace falx::differential

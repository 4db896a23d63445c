#include "terms.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace falx::differential {
namespace {

const Type& unsigned_type(const Type& word) { return word.bytes == 4 ? u32 : u64; }

/// `a operation b`, whose exact result lies between the least and the greatest of `ends`.
Term wrap_unless_fits(const Term& a, std::string_view operation, const Term& b,
                      const std::vector<Bound>& ends) {
  const auto [lowest, highest] = std::ranges::minmax(ends);
  Term exact{fill("($ $ $)", a, operation, b), a.type, lowest, highest};
  if (exact.lies_in(a.type.lowest, a.type.highest)) return exact;
  const Type& wrapping = unsigned_type(a.type);
  return convert({fill("($ $ $)", convert(a, wrapping), operation, convert(b, wrapping)), wrapping},
                 a.type);
}

Term shift_count(const Term& count) {
  return count.lies_in(0, 31) ? count : bitwise(convert(count, i32), '&', constant(15));
}

}  // namespace

Term constant(long value) {
  const bool is_int = value > i32.lowest && value <= i32.highest;
  return {fill(value < 0 ? "($)" : "$", value), is_int ? i32 : i64, Bound(value), Bound(value)};
}

Term convert(const Term& term, const Type& type) {
  if (term.type == type) return term;
  if (type.is_real) return {fill("tame($($))", type, term), type};
  if (term.type.is_real) return convert({fill("int(64 * $)", term), i32, -64000, 64000}, type);
  const std::string text = fill("$($)", type, term);
  if (!term.lies_in(type.lowest, type.highest)) return {text, type};
  return {text, type, term.lowest, term.highest};
}

Term arithmetic(const Term& a, char operation, const Term& b) {
  const Term other = convert(b, a.type);
  std::vector<Bound> ends;
  for (const Bound x : {a.lowest, a.highest})
    for (const Bound y : {other.lowest, other.highest})
      ends.push_back(operation == '*' ? x * y : x + (operation == '+' ? y : -y));
  return wrap_unless_fits(a, {&operation, 1}, other, ends);
}

Term bitwise(const Term& a, char operation, const Term& b) {
  const Term other = convert(b, a.type);
  Term result{fill("($ $ $)", a, operation, other), a.type};
  if (other.lowest < 0 || (a.lowest < 0 && operation != '&')) return result;
  result.lowest = 0;
  result.highest =
      operation == '&' ? other.highest : std::min(a.highest + other.highest, a.type.highest);
  return result;
}

Term division(const Term& a, char operation, const Term& b) {
  Term divisor = convert(b, a.type);
  if (divisor.lowest < 1 && divisor.highest > -2) {
    // A signed divisor must not be -1 either: the lowest value has no opposite.
    const bool is_signed = a.type.lowest < 0;
    divisor.text = fill(is_signed ? "(($ & -4) | 2)" : "($ | 1)", divisor);
    divisor = {divisor.text, a.type};
  }
  Term result{fill("($ $ $)", a, operation, divisor), a.type, std::min<Bound>(a.lowest, 0),
              std::max<Bound>(a.highest, 0)};
  if (divisor.lowest < 0) return {result.text, a.type};
  if (operation == '%') {
    result.lowest = std::max(result.lowest, 1 - divisor.highest);
    result.highest = std::min(result.highest, divisor.highest - 1);
  }
  return result;
}

Term shift_left(const Term& a, const Term& count) {
  const Term by = shift_count(count);
  const Bound factor = std::exp2(by.highest);
  return wrap_unless_fits(a, "<<", by,
                          {a.lowest, a.highest, a.lowest * factor, a.highest * factor});
}

Term shift_right(const Term& a, const Term& count) {
  return {fill("($ >> $)", a, shift_count(count)), a.type, std::min<Bound>(a.lowest, 0),
          std::max<Bound>(a.highest, 0)};
}

Term minimum(const Term& a, const Term& b) {
  const Term other = convert(b, a.type);
  return {fill("sycl::min($, $)", a, other), a.type, std::min(a.lowest, other.lowest),
          std::min(a.highest, other.highest)};
}

Term maximum(const Term& a, const Term& b) {
  const Term other = convert(b, a.type);
  return {fill("sycl::max($, $)", a, other), a.type, std::max(a.lowest, other.lowest),
          std::max(a.highest, other.highest)};
}

Term choice(const std::string& condition, const Term& a, const Term& b) {
  const Term other = convert(b, a.type);
  return {fill("($ ? $ : $)", condition, a, other), a.type, std::min(a.lowest, other.lowest),
          std::max(a.highest, other.highest)};
}

}  // namespace falx::differential

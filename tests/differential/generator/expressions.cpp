#include "expressions.hpp"

#include "../limits.hpp"

#include <algorithm>

namespace falx::differential {
namespace {

Term captured_shift() { return {"d.shift", i32, 0, max_shift}; }
Term captured_power() { return {"(1 << d.shift)", i32, 1, 1 << max_shift}; }

template <typename Entry>
std::vector<Entry> shared_by(Scope scope, std::vector<Entry> entries) {
  std::erase_if(entries, [&](const Entry& entry) { return entry.scope < scope; });
  return entries;
}

Term as_word(const Term& term) {
  return term.type.is_real || term.type.bytes < 4 ? convert(term, i32) : term;
}

}  // namespace

Term Expressions::symbol(const std::vector<Symbol>& symbols, Scope scope) {
  const auto usable = shared_by(scope, symbols);
  return usable.empty() ? number() : random_.pick(usable).term;
}

Term Expressions::number() {
  switch (random_.below(12)) {
    case 0:
    case 1:
    case 2: return {fill("d.small[$]", random_.below(3)), i32, 1, max_small};
    case 3: return captured_power();
    case 4: return constant(1 << random_.between(1, 8));
    case 5: return constant(-random_.between(1, 9));
    case 6: return constant(random_.pick({24, 31, 48, 63, 100, 127, 250, 255, 1000}));
    case 7:
      if (random_.chance(50)) return {"d.near_wrap", u32};
      return constant((1L << random_.pick({7, 8, 15, 16, 31, 32})) - random_.below(40));
    default: return constant(random_.between(1, 8));
  }
}

Term Expressions::mask() {
  const long power = 1L << random_.between(1, 10);
  switch (random_.below(7)) {
    case 0: return arithmetic(captured_power(), '-', constant(1));
    case 1: return arithmetic(constant(0), '-', captured_power());
    case 2: return captured_power();
    case 3: return constant(power);
    case 4: return constant(-power);
    case 5: return number();
    default: return constant(power - 1);
  }
}

Term Expressions::index(Scope scope, int depth) {
  if (depth <= 0 || random_.chance(15)) {
    const Term id = convert(symbol(ids, scope), random_.pick(word_types));
    // This changes sign, or wraps around, in the middle of a vector.
    return random_.chance(25) ? arithmetic(id, '-', number()) : id;
  }
  const Term a = index(scope, depth - 1);
  const auto operand = [&] {
    if (random_.chance(65)) return number();
    return index(random_.pick({scope, Scope::group}), depth - 2);
  };
  const auto count = [&] {
    return random_.chance(30) ? captured_shift() : constant(random_.between(1, 7));
  };
  switch (random_.below(23)) {
    case 0:
    case 1:
    case 2: return arithmetic(a, '+', operand());
    case 3: return arithmetic(a, '-', operand());
    case 4: return arithmetic(convert(operand(), a.type), '-', a);
    case 5: return arithmetic(a, '*', constant(random_.pick({2, 3, 4, 5, 8, 9, -1, -2})));
    case 6: return arithmetic(arithmetic(a, '*', operand()), '+', index(scope, depth - 1));
    case 7: return division(a, '/', operand());
    case 8: return division(a, '%', operand());
    case 9: return shift_left(a, count());
    case 10: return shift_right(a, count());
    case 11:
    case 12: return bitwise(a, '&', mask());
    case 13: return bitwise(a, random_.pick({'^', '^', '|'}), mask());
    case 14: return bitwise(a, '^', constant(-1));
    case 15: return minimum(a, operand());
    case 16: return maximum(a, operand());
    case 17:
      return choice(condition(random_.pick({scope, Scope::group}), 0), a, index(scope, depth - 1));
    case 18: return convert(convert(a, random_.pick({i8, u8, i16, u16})), random_.pick(word_types));
    case 19: return maximum(a, arithmetic(convert(constant(0), a.type), '-', a));
    case 20: return arithmetic(a, '+', as_word(convert(load(scope, depth - 2), u8)));
    case 21: return arithmetic(arithmetic(a, '*', constant(2)), '-', bitwise(a, '&', mask()));
    default: return convert(a, random_.pick(word_types));
  }
}

Term Expressions::index_below(const Term& length, Scope scope, int depth) {
  Term any = index(scope, depth);
  if (any.lies_in(0, length.lowest - 1)) return any;
  const Term highest = arithmetic(length, '-', constant(1));
  if (random_.chance(40)) return minimum(maximum(any, constant(0)), highest);
  return division(any.lowest >= 0 ? any : convert(any, random_.pick({u32, u64})), '%', length);
}

std::string Expressions::element(const Array& array, Scope scope, int depth) {
  if (array.length.lowest < max_small * 2 || random_.chance(30))
    return fill("$[$]", array.name, index_below(array.length, scope, depth - 1));
  Term at = index(scope, depth);
  // Towards the end of the array, where a stray access faults.
  if (random_.chance(25)) at = arithmetic(at, '+', arithmetic(array.length, '-', number()));
  // A negative index would hardly ever be looked at.
  if (at.lowest < 0 && random_.chance(50))
    at = arithmetic(convert(at, random_.pick({at.type, i64})), '+', constant(256));
  if (at.lies_in(0, array.length.lowest - 1)) return fill("$[$]", array.name, at);
  return fill("checked($, $, $)", array.name, at, convert(array.length, at.type));
}

Term Expressions::load(Scope scope, int depth) {
  const Array array = random_.pick(shared_by(scope, arrays));
  const std::string field = array.fields == 0 ? "" : fill(".f[$]", random_.below(array.fields));
  return {element(array, scope, depth) + field, array.type};
}

Term Expressions::real(const Type& type, Scope scope, int depth) {
  const Term a = convert(value(scope, depth - 1), type);
  const Term b = convert(value(scope, depth - 1), type);
  const char* pattern = random_.pick({"tame($ + $)", "tame($ - $)", "tame($ * $)", "tame(-$ / $)"});
  return {fill(pattern, a, b), type};
}

Term Expressions::value(Scope scope, int depth) {
  if (depth <= 0) return random_.chance(60) ? symbol(variables, scope) : index(scope, 1);
  const int kind = random_.below(14);
  if (kind < 6) return load(scope);
  if (kind < 8) return real(random_.pick({f32, f32, f64}), scope, depth);
  const Term a = convert(value(scope, depth - 1), random_.pick(word_types));
  const Term b = value(scope, depth - 1);
  switch (kind) {
    case 8: return arithmetic(a, random_.pick({'+', '-', '*'}), b);
    case 9: return bitwise(a, random_.pick({'^', '|', '&'}), b);
    case 10: return division(a, random_.pick({'/', '%'}), random_.chance(50) ? b : number());
    case 11: return random_.chance(50) ? shift_left(a, as_word(b)) : shift_right(a, as_word(b));
    case 12: return choice(condition(scope, 1), a, b);
    default: return random_.chance(50) ? minimum(a, b) : maximum(a, b);
  }
}

std::string Expressions::condition(Scope scope, int depth) {
  const auto agreeing = [&] { return random_.chance(25) ? Scope::group : scope; };
  if (depth > 1 && random_.chance(25))
    return fill("($ $ $)", condition(agreeing(), depth - 1), random_.pick({"&&", "||"}),
                condition(scope, depth - 1));
  if (random_.chance(35)) {
    const Term data = as_word(value(scope, std::min(depth, 1)));
    return fill("($ $ 0)", bitwise(data, '&', constant(random_.pick({1, 3, 6, 31}))),
                random_.pick({"==", "!="}));
  }
  const Term a = index(scope, depth);
  const Term b = random_.chance(60) ? number() : index(agreeing(), 1);
  return fill("($ $ $)", a, random_.pick({"<", "<", "<=", ">", ">=", "==", "!="}),
              convert(b, a.type));
}

}  // namespace falx::differential

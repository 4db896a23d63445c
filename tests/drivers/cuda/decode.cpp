// What each instruction means, by NVIDIA's "Parallel Thread Execution ISA". Those that approximate
// are exact here.
#include "ptx.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <ranges>
#include <set>
#include <stdexcept>

namespace falx::test::ptx {
namespace {

using Bits = std::uint64_t;
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;
using Real = long double;

Wide whole(Bits value, Type type) {
  const Bits extended = extend(value, type);
  return type.kind == 's' ? Wide{static_cast<std::int64_t>(extended)} : Wide{extended};
}

float single(Bits value) { return std::bit_cast<float>(static_cast<std::uint32_t>(value)); }

Real number(Bits value, Type type) {
  if (type.kind != 'f') return whole(value, type);
  return type.bits == 32 ? single(value) : std::bit_cast<double>(value);
}

Bits bits_of(Real value, Type type) {
  if (type.kind == 'f')
    return type.bits == 32 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                           : std::bit_cast<Bits>(static_cast<double>(value));
  const Real limit = std::ldexp(1.0L, static_cast<int>(type.bits) - (type.kind == 's'));
  return std::isnan(value)
             ? 0
             : static_cast<Wide>(std::clamp(value, type.kind == 's' ? -limit : 0, limit - 1));
}

/// Calls `Function` with as many of the arguments as it takes.
template <auto Function, typename T>
auto apply(T a, T b, T c) {
  if constexpr (std::is_invocable_v<decltype(Function), T>)
    return Function(a);
  else if constexpr (std::is_invocable_v<decltype(Function), T, T>)
    return Function(a, b);
  else
    return Function(a, b, c);
}

template <auto Function>
Bits on_integers(const Instruction& step, const Arguments& in) {
  const auto lane = [&](unsigned shift) {
    return apply<Function>(whole(in[0] >> shift, step.source), whole(in[1] >> shift, step.source),
                           whole(in[2] >> shift, step.type));
  };
  return step.width == 1 ? lane(0) : (lane(0) & 0xffff) | lane(16) << 16;
}

template <auto Function>
Bits on_reals(const Instruction& step, const Arguments& in) {
  if (step.source.bits == 64)
    return std::bit_cast<Bits>(apply<Function>(
        std::bit_cast<double>(in[0]), std::bit_cast<double>(in[1]), std::bit_cast<double>(in[2])));
  const auto flush = [&](float x) {
    return step.flushes && std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0F, x) : x;
  };
  return std::bit_cast<std::uint32_t>(
      flush(apply<Function>(flush(single(in[0])), flush(single(in[1])), single(in[2]))));
}

template <auto Function>
Bits on_numbers(const Instruction& step, const Arguments& in) {
  return step.source.kind == 'f' ? on_reals<Function>(step, in) : on_integers<Function>(step, in);
}

template <typename Holds, bool IfUnordered = false>
Bits compare(const Instruction& step, const Arguments& in) {
  if (step.source.kind != 'f') return Holds{}(whole(in[0], step.source), whole(in[1], step.source));
  const Real a = number(in[0], step.source);
  const Real b = number(in[1], step.source);
  return std::isunordered(a, b) ? IfUnordered : Holds{}(a, b);
}

template <bool Result>
struct Always {
  bool operator()(auto, auto) const { return Result; }
};

template <auto Round>
Bits convert(const Instruction& step, const Arguments& in) {
  if (step.source.kind != 'f' && step.type.kind != 'f') return extend(in[0], step.source);
  return bits_of(Round(number(in[0], step.source)), step.type);
}

Bits high_product(const Instruction& step, const Arguments& in) {
  return static_cast<UnsignedWide>(whole(in[0], step.source)) * whole(in[1], step.source) >>
         step.source.bits;
}

Bits shift_right(const Instruction& step, const Arguments& in) {
  return whole(in[0], step.source) >> std::min<std::uint32_t>(in[1], 64);
}

Bits shift_left(const Instruction&, const Arguments& in) {
  return UnsignedWide{in[0]} << std::min<std::uint32_t>(in[1], 64);
}

Bits pair_of(const Arguments& in) { return in[1] << 32 | static_cast<std::uint32_t>(in[0]); }

Bits extract_field(const Instruction& step, const Arguments& in) {
  return extend(shift_right(step, in), {step.source.kind, static_cast<unsigned>(in[2])});
}

Bits insert_field(const Instruction&, const Arguments& in) {
  const Bits field = extend(~Bits{}, {'u', static_cast<unsigned>(in[3])}) << in[2];
  return (in[0] << in[2] & field) | (in[1] & ~field);
}

Bits permute_bytes(const Instruction&, const Arguments& in) {
  Bits result = 0;
  for (unsigned place = 0; place < 4; ++place) {
    const Bits choice = in[2] >> 4 * place;
    const Bits byte = pair_of(in) >> 8 * (choice & 7) & 0xff;
    result |= ((choice & 8) != 0 ? byte / 128 * 0xff : byte) << 8 * place;
  }
  return result;
}

constexpr auto same = [](auto x) { return x; };
constexpr auto product = [](auto a, auto b) { return static_cast<UnsignedWide>(a) * b; };
constexpr auto product_and_sum = [](auto a, auto b, auto c) { return product(a, b) + c; };
constexpr auto lesser = [](auto a, auto b) {
  return b < a || std::isnan(static_cast<Real>(a)) ? b : a;
};
constexpr auto greater = [](auto a, auto b) {
  return b > a || std::isnan(static_cast<Real>(a)) ? b : a;
};

const std::map<std::string_view, Formula>& formulas() {
  static const std::map<std::string_view, Formula> table{
      {"mov", on_integers<same>},
      {"cvta", on_integers<same>},
      {"selp", [](auto&, auto& in) { return in[2] != 0 ? in[0] : in[1]; }},
      {"exch", [](auto&, auto& in) { return in[1]; }},
      {"cas", on_integers<[](auto old, auto expected, auto desired) {
         return old == expected ? desired : old;
       }>},
      {"add", on_numbers<std::plus{}>},
      {"sub", on_numbers<std::minus{}>},
      {"neg", on_numbers<std::negate{}>},
      {"min", on_numbers<lesser>},
      {"max", on_numbers<greater>},
      {"min.relu", on_integers<[](auto a, auto b) { return greater(lesser(a, b), Wide{}); }>},
      {"max.relu", on_integers<[](auto a, auto b) { return greater(greater(a, b), Wide{}); }>},
      {"abs",
       [](auto& step, auto& in) {
         return step.type.kind == 'f'
                    ? extend(in[0], {'u', step.type.bits - 1})
                    : on_integers<[](auto x) { return x < 0 ? -x : x; }>(step, in);
       }},
      {"mul", on_reals<std::multiplies{}>},
      {"mul.lo", on_integers<product>},
      {"mul.wide", on_integers<product>},
      {"mul.hi", high_product},
      {"mad.lo", on_integers<product_and_sum>},
      {"mad.wide", on_integers<product_and_sum>},
      {"div", on_numbers<[](auto a, auto b) {
         return std::is_same_v<decltype(b), Wide> && b == 0 ? a : a / b;
       }>},
      {"rem", on_integers<[](auto a, auto b) { return b == 0 ? a : a % b; }>},

      {"and", on_integers<std::bit_and{}>},
      {"or", on_integers<std::bit_or{}>},
      {"xor", on_integers<std::bit_xor{}>},
      {"not", on_integers<std::bit_not{}>},
      {"shl", shift_left},
      {"shr", shift_right},
      {"shf.l.wrap", [](auto&, auto& in) { return pair_of(in) << in[2] % 32 >> 32; }},
      {"shf.r.wrap", [](auto&, auto& in) { return pair_of(in) >> in[2] % 32; }},
      {"bfe", extract_field},
      {"bfi", insert_field},
      {"prmt", permute_bytes},
      {"popc",
       [](auto& step, auto& in) -> Bits { return std::popcount(extend(in[0], step.source)); }},
      {"clz",
       [](auto& step, auto& in) -> Bits {
         return step.source.bits - std::bit_width(extend(in[0], step.source));
       }},

      {"fma", on_reals<[](auto a, auto b, auto c) { return std::fma(a, b, c); }>},
      {"copysign", on_reals<[](auto sign, auto size) { return std::copysign(size, sign); }>},
      {"rcp", on_reals<[](auto x) { return 1 / x; }>},
      {"sqrt", on_reals<[](auto x) { return std::sqrt(x); }>},
      {"rsqrt", on_reals<[](auto x) { return 1 / std::sqrt(x); }>},
      {"ex2", on_reals<[](auto x) { return std::exp2(x); }>},
      {"lg2", on_reals<[](auto x) { return std::log2(x); }>},
      {"sin", on_reals<[](auto x) { return std::sin(x); }>},
      {"cos", on_reals<[](auto x) { return std::cos(x); }>},

      {"cvt", convert<same>},
      {"cvt.rzi", convert<[](Real x) { return std::trunc(x); }>},
      {"cvt.rni", convert<[](Real x) { return std::rint(x); }>},
      {"cvt.rmi", convert<[](Real x) { return std::floor(x); }>},
      {"cvt.rpi", convert<[](Real x) { return std::ceil(x); }>},

      {"setp.eq", compare<std::equal_to<>>},
      {"setp.ne", compare<std::not_equal_to<>>},
      {"setp.lt", compare<std::less<>>},
      {"setp.le", compare<std::less_equal<>>},
      {"setp.gt", compare<std::greater<>>},
      {"setp.ge", compare<std::greater_equal<>>},
      {"setp.equ", compare<std::equal_to<>, true>},
      {"setp.neu", compare<std::not_equal_to<>, true>},
      {"setp.ltu", compare<std::less<>, true>},
      {"setp.leu", compare<std::less_equal<>, true>},
      {"setp.gtu", compare<std::greater<>, true>},
      {"setp.geu", compare<std::greater_equal<>, true>},
      {"setp.num", compare<Always<true>>},
      {"setp.nan", compare<Always<false>, true>},
  };
  return table;
}

const std::map<std::string_view, Action>& actions() {
  using enum Action;
  static const std::map<std::string_view, Action> table{{"ld", load},
                                                        {"st", store},
                                                        {"bra", branch},
                                                        {"brx.idx", branch},
                                                        {"call", call},
                                                        {"ret", leave},
                                                        {"bar", barrier},
                                                        {"bar.warp", warp_barrier},
                                                        {"shfl.idx", shuffle},
                                                        {"activemask", active_mask},
                                                        {"match.any", match},
                                                        {"fence", nothing},
                                                        {"add.cc", add_with_carry},
                                                        {"addc.cc", add_with_carry},
                                                        {"sub.cc", add_with_carry},
                                                        {"subc.cc", add_with_carry}};
  return table;
}

/// With one thread running at a time and one address space, these change nothing.
bool is_ignored(std::string_view part) {
  static const std::set<std::string_view> parts{
      "acq_rel", "acquire", "approx", "cta", "global", "gpu", "local", "nc",  "param",
      "relaxed", "release", "rn",     "sc",  "sync",   "sys", "to",    "uni", "volatile"};
  return parts.contains(part);
}

/// Returns the parts of the word that name the operation.
std::string read_modifiers(std::string_view word, Instruction& step) {
  std::string name;
  std::vector<Type> types;
  for (const auto letters : std::views::split(word, '.')) {
    const std::string part{std::string_view{letters}};
    if (part == "pred")
      types.push_back({'b', 1});
    else if (part == "v2" || part == "v4")
      step.width = part[1] - '0';
    else if (part == "atom")
      step.action = Action::atomic;
    else if (part == "shared")
      step.is_shared = true;
    else if (part == "ftz")
      step.flushes = true;
    else if (part.size() > 1 && std::isdigit(part[1]) != 0)
      types.push_back({part[0], static_cast<unsigned>(std::stoi(part.substr(1)))});
    else if (!is_ignored(part))
      name += (name.empty() ? "" : ".") + part;
  }
  if (!types.empty()) std::tie(step.type, step.source) = std::pair{types.front(), types.back()};
  if (word.ends_with("16x2")) step.width = 2;
  if (name.ends_with(".wide") || word.ends_with("16x2")) step.type.bits *= 2;
  return name;
}

}  // namespace

std::uint64_t extend(std::uint64_t value, Type type) {
  if (type.bits == 0) return 0;
  const unsigned unused = 64 - type.bits;
  return type.kind == 's' ? static_cast<std::int64_t>(value << unused) >> unused
                          : value << unused >> unused;
}

Instruction decode(std::string_view word) {
  Instruction step;
  const std::string name = read_modifiers(word, step);
  step.subtracts = name.starts_with("sub");
  step.takes_carry = name.starts_with("addc") || name.starts_with("subc");
  const bool has_halves = word.contains("f16");
  if (actions().contains(name))
    step.action = actions().at(name);
  else if (formulas().contains(name) && !has_halves)
    step.formula = formulas().at(name);
  else
    throw std::runtime_error{"unknown instruction " + std::string{word}};
  return step;
}

}  // namespace falx::test::ptx

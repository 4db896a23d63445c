// The statements of a Body that hold others, and the jumps out of them.
#include "../limits.hpp"
#include "body.hpp"

#include <algorithm>

namespace falx::differential {
namespace {

/// LLVM would unroll a loop whose bound it knew.
Term captured_trips(Random& random) {
  return {fill("d.trips[$]", random.below(2)), i32, 2, max_trips - 1};
}

}  // namespace

Body::Context Body::nested(const Context& outer) {
  Context inner = outer;
  ++inner.depth;
  const bool is_collective = plan_.has_barriers || plan_.has_collectives;
  if (!is_collective || random_.chance(35)) inner.together = Scope::item;
  if (plan_.has_collectives && random_.chance(30))
    inner.together = std::min(inner.together, Scope::sub_group);
  return inner;
}

/// A condition on which all of `scope` agree, and often more.
std::string Body::decision(Scope scope) {
  if (!plan_.is_maze && random_.chance(65))
    return make_.condition(random_.chance(35) ? Scope::group : scope);
  // Most random comparisons are always true or always false. This one changes from round to round.
  std::string key = fill("mix($, d.small[0] + p.group)", random_.below(1000));
  if (scope == Scope::item && random_.chance(60))
    key = fill("mix($, p.linear<unsigned>() >> $)", key, random_.pick({0, 0, 0, 3, 5}));
  if (scope == Scope::sub_group) key = fill("mix($, sub.get_group_linear_id())", key);
  for (const Symbol& counter : counters_)
    if (counter.scope >= scope) key = fill("mix($, $)", key, counter.term);
  return fill("toss($, $)", key, random_.pick({2, 4, 8, 8, 13}));
}

Term Body::trip_count(Scope scope) {
  if (random_.chance(50)) return captured_trips(random_);
  return make_.index_below(random_.chance(80) ? captured_trips(random_) : constant(max_trips),
                           scope, 1);
}

void Body::branch(const Context& context) {
  const Context inner = nested(context);
  line("if ($) {", decision(inner.together));
  statements(inner);
  if (random_.chance(50)) {
    line("} else {");
    statements(inner);
  }
  line("}");
}

/// A branch that most work-items take, as at the edge of a grid.
void Body::bounds_check(const Context& context) {
  Context inner = nested(context);
  inner.together = Scope::item;
  const Type type = random_.pick(word_types);
  const std::string id = random_.pick({"p.column", "p.column", "p.row", "p.linear<int>()"});
  if (random_.chance(50)) {
    line("if ($($) + $ < $(p.width)) {", type, id, random_.below(4), type);
  } else {
    line("if ($($) > $ && $(p.column) != $(p.width - 1)) {", type, id, random_.below(3), type,
         type);
  }
  statements(inner);
  statements(inner);
  line("}");
}

void Body::selection(const Context& context) {
  Context inner = nested(context);
  const Scope scope = random_.chance(35) ? Scope::group : inner.together;
  const Term selector = random_.chance(50) ? make_.index(scope, 2) : make_.value(scope, 1);
  std::erase_if(inner.jumps, [](const Jump& jump) { return jump.text == "break;"; });
  inner.jumps.push_back({"break;", inner.together});
  line("switch ($ % 7) {", convert(selector, u32));
  for (int label = random_.below(2); label < 7; label += random_.between(1, 3)) {
    line(label < 6 ? "case $:" : "default:  // $", label);
    if (random_.chance(80)) statements(inner);
    line(random_.chance(70) ? "break;" : ";");
  }
  line("}");
}

void Body::loop_body(Context inner, const Term& counter) {
  counters_.push_back({counter, inner.together});
  std::erase_if(inner.jumps,
                [](const Jump& jump) { return jump.text == "break;" || jump.text == "continue;"; });
  inner.jumps.push_back({"break;", inner.together});
  inner.jumps.push_back({"continue;", inner.together});
  statements(inner);
  if (random_.chance(40)) jump(inner);
  counters_.pop_back();
}

void Body::counted_loop(const Context& context) {
  Context inner = nested(context);
  const Term start = make_.index(random_.pick({Scope::item, Scope::group}), 1);
  const Term step = make_.number();
  const Term trips = trip_count(inner.together);
  const Term trip{new_name("trip"), i32, 0, max_trips};
  const std::string label = new_name("after");
  inner.jumps.push_back({fill("goto $;", label), inner.together});

  // A second counter walks through memory.
  Term walker = arithmetic(start, '+', arithmetic(convert(trip, start.type), '*', step));
  walker.text = new_name("walker");
  const bool may_wrap = walker.lowest == start.type.lowest || walker.highest == start.type.highest;
  const Term next = may_wrap ? arithmetic({walker.text, start.type}, '+', step)
                             : Term{fill("$ + $", walker, convert(step, start.type)), start.type};
  line("{");
  define(walker, start);
  define(trip, constant(0));
  define({trip.text + "_last", i32}, convert(trips, i32));
  line("for (; $ <= $_last; ++$, $ = $) {", trip, trip, trip, walker, next);
  const auto outside = make_.ids;
  make_.ids.insert(make_.ids.end(), 3, {trip, inner.together});
  make_.ids.insert(make_.ids.end(), 5, {walker});
  loop_body(inner, trip);
  line("}");
  make_.ids = outside;
  make_.ids.insert(make_.ids.end(), 5, {walker});
  if (random_.chance(40)) assign(context);
  make_.ids = outside;
  line("}");
  line("$:;", label);
}

void Body::grid_stride_loop(const Context& context) {
  const Type type = random_.pick(word_types);
  const Array array = make_.arrays[random_.below(plain_inputs)];
  const Term at{new_name("at"), type, 0, input_length - 1};
  line(
      "for ($ $ = p.linear<$>(); $ < sycl::min<$>(d.length, 4 * p.total + d.small[1]); $ += "
      "p.total) {",
      type, at, type, at, type, at);
  absorb({fill("$[$]", array.name, at), array.type});
  if (context.depth == 0 && random_.chance(40)) {
    Context inner = nested(context);
    inner.together = Scope::item;
    inner.depth += 2;
    loop_body(inner, at);
  }
  line("}");
}

void Body::open_loop(const Context& context) {
  const Context inner = nested(context);
  const std::string fuel = new_name("fuel");
  counters_.push_back({{fuel, i32}, inner.together});
  const std::string test =
      fill("$ && ++$ < $", decision(inner.together), fuel, captured_trips(random_));
  counters_.pop_back();
  const bool tests_first = random_.chance(50);
  line("{");
  define({fuel, i32}, constant(0));
  tests_first ? line("while ($) {", test) : line("do {");
  loop_body(inner, {fuel, i32});
  tests_first ? line("}") : line("} while ($);", test);
  absorb({fuel, i32});
  line("}");
}

/// A loop with two ways in.
void Body::tangle(const Context& context) {
  Context inner = nested(context);
  const std::string name = new_name("tangle");
  line("{");
  define({name, i32}, constant(0));
  counters_.push_back({{name, i32}, inner.together});
  line("if ($) goto $_middle;", decision(inner.together), name);
  line("$_top:;", name);
  inner.jumps.push_back({fill("goto $_middle;", name), inner.together});
  statements(inner);
  inner.jumps.pop_back();
  line("$_middle:;", name);
  statements(inner);
  line("if (++$ < $ && $) goto $_top;", name, captured_trips(random_), decision(inner.together),
       name);
  counters_.pop_back();
  line("}");
}

void Body::jump(const Context& context) {
  const Jump jump = random_.pick(context.jumps);
  if (jump.scope > context.together) return assign(context);
  line("if ($) $", decision(jump.scope), jump.text);
}

}  // namespace falx::differential

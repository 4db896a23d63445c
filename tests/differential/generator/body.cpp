#include "body.hpp"

#include "../limits.hpp"

#include <algorithm>

namespace falx::differential {

Body::Body(Random& random, const Plan& plan)
    : random_{random}, plan_{plan}, statements_left_{plan.statements} {}

std::string Body::write() {
  choose_kinds();
  line("const Place p = place_of(item);");
  declare_ids();
  declare_inputs();
  declare_variables();
  declare_outputs();
  if (random_.chance(35)) declare_private_arrays();
  if (plan_.has_barriers) {
    line("tile[p.local] = $;", convert(make_.value(Scope::item, 1), plan_.tile_type));
    line("sycl::group_barrier(item.get_group());");
    const Array tile{"tile", plan_.tile_type, group_size(), Scope::group};
    make_.arrays.insert(make_.arrays.end(), 2, tile);
  }

  std::string hash = "0";
  for (const Term& accumulator : accumulators_) hash = fill("mix($, bits($))", hash, accumulator);
  const std::string result = "last<std::size_t>(d.results, p.total)[p.linear<std::size_t>()]";
  // In Falx, work-items that have returned do not hold up a barrier.
  const Scope returning = plan_.has_collectives ? Scope::group : Scope::item;
  const Jump early_return{fill("{ $ = bits($); return; }", result, accumulators_[0]), returning};
  while (statements_left_ > 0) statements({.jumps = {early_return}});
  line("$ = $;", result, hash);
  return declarations_.str() + out_.str();
}

void Body::define(const Term& variable, const Term& value) {
  if (!plan_.declares_first) return line("$ $ = $;", variable.type, variable, value);
  declarations_ << fill("      $ $;\n", variable.type, variable);
  line("$ = $;", variable, value);
}

/// Each kernel has only some kinds of statement, so that those meet one another often.
void Body::choose_kinds() {
  kinds_ = {{&Body::assign}, {&Body::assign}, {&Body::jump}};
  const auto maybe = [&](const Kind& kind) { kinds_.insert(kinds_.end(), random_.below(3), kind); };
  for (const auto write : {&Body::branch, &Body::branch, &Body::bounds_check, &Body::selection,
                           &Body::counted_loop, &Body::counted_loop, &Body::open_loop})
    maybe({write, Scope::item, true});
  if (random_.chance(30)) maybe({&Body::tangle, Scope::item, true});
  if (plan_.is_maze) kinds_.insert(kinds_.end(), 2, {&Body::counted_loop, Scope::item, true});
  for (const auto write : {&Body::jump, &Body::grid_stride_loop, &Body::assign_index,
                           &Body::load_many, &Body::load_many, &Body::load_record,
                           &Body::store_record, &Body::store_record, &Body::update_atomically})
    if (!plan_.is_maze || random_.chance(25)) maybe({write});
  if (plan_.has_barriers) kinds_.insert(kinds_.end(), 5, {&Body::write_tile, Scope::group});
  if (plan_.has_collectives)
    kinds_.insert(kinds_.end(), 5, {&Body::call_collective, Scope::sub_group});
}

void Body::statements(const Context& context) {
  std::vector<Kind> kinds = kinds_;
  std::erase_if(kinds, [&](const Kind& kind) {
    return kind.needs > context.together ||
           (kind.nests && (context.depth >= (plan_.is_maze ? 5 : 3) || statements_left_ <= 1));
  });
  for (int count = random_.between(1, 3); count > 0; --count) {
    (this->*random_.pick(kinds).write)(context);
    if (--statements_left_ <= 0) break;
  }
}

void Body::declare_ids() {
  const auto add = [&](const std::string& text, Bound highest, Scope scope, int weight = 1) {
    make_.ids.insert(make_.ids.end(), weight, {{text, u64, 0, highest}, scope});
  };
  for (int axis = 0; axis < plan_.dimensions; ++axis) {
    long highest = 0;
    for (const LaunchPlan& launch : plan_.launches)
      highest = std::max(highest, launch.offset[axis] + launch.global[axis] - 1);
    add(fill("p.$", "xyz"[axis]), highest, Scope::item, axis == 0 ? 4 : 2);
  }
  add("p.linear<std::size_t>()", max_items - 1, Scope::item, 2);
  add("p.width", max_items, Scope::group);
  if (!plan_.has_groups) return;
  add("p.local", max_items - 1, Scope::item);
  add("p.local_x", max_items - 1, Scope::item, 2);
  if (plan_.dimensions > 1) add("p.local_y", max_items - 1, Scope::item);
  add("p.group", max_items - 1, Scope::group);
  // The group agrees on this, but a compiler can hardly know.
  if (random_.chance(30))
    add("(p.column / item.get_local_range(item.dimensions - 1))", max_items, Scope::group);
  if (!plan_.has_collectives) return;
  line("const sycl::sub_group sub = item.get_sub_group();");
  add("std::size_t(sub.get_local_linear_id())", 63, Scope::item, 2);
  add("std::size_t(sub.get_group_linear_id())", max_items, Scope::sub_group, 2);
}

void Body::declare_inputs() {
  for (int count = 0; count < plain_inputs + 2; ++count) {
    const int input = random_.below(input_types);
    const Type& type = input_element_types[input];
    const std::string name = new_name("in");
    if (count < plain_inputs) {
      line("const auto* $ = last<$>(d.inputs[$], input_length);", name, type, input);
      const Term captured{"d.length", i32, input_length, input_length};
      make_.arrays.push_back(
          {name, type, random_.chance(50) ? captured : constant(input_length), Scope::group});
      continue;
    }
    const int fields = random_.between(2, max_fields);
    const int length = input_length / fields;
    line("const auto* $ = last<Record<$, $>>(d.inputs[$], $);", name, type, fields, input, length);
    records_.push_back({name, type, constant(length), Scope::group, fields});
  }
  make_.arrays.push_back(records_[0]);
}

void Body::declare_variables() {
  for (const Scope scope : {Scope::item, Scope::group}) {
    const Term start = make_.index(scope, 1);
    const Symbol& cursor = cursors_.emplace_back(Symbol{{new_name("at"), start.type}, scope});
    line("$ $ = $;", start.type, cursor.term, start);
    make_.ids.push_back(cursor);
  }
  for (int count = random_.between(1, plan_.outputs); count > 0; --count) {
    const Term variable{new_name("v"), random_.pick(all_types)};
    line("$ $ = $;", variable.type, variable, convert(make_.value(Scope::item, 1), variable.type));
    accumulators_.push_back(variable);
    make_.variables.push_back({variable});
  }
}

/// An index that no other work-item has, counted back from the end of an output.
std::string Body::own_index(int fields) {
  const Type type = random_.pick(word_types);
  const std::string own = fill("p.$<$>()", random_.chance(75) ? "linear" : "transposed", type);
  const std::string total = fill("$(p.total)", type);
  const std::string padded = fill("$ + spare_records", total);
  const auto in_last = [](const std::string& count, const std::string& index) {
    return fill("$)[$]", count, index);
  };
  if (2 * fields <= max_fields && random_.chance(15))
    return in_last("2 * " + total, fill("2 * $ - ($ & ((1 << d.shift) - 1))", own, own));
  switch (random_.below(8)) {
    case 0: return in_last(total, fill("$ - 1 - $", total, own));
    case 1: return in_last(total, fill("($ + d.small[0]) % $", own, total));
    case 2: return in_last(padded, fill("$ ^ (1 << d.shift >> 1)", own));
    case 3:
      return in_last(
          padded, fill("$ % d.small[1] * ($ / d.small[1] + 1) + $ / d.small[1]", own, total, own));
    default: return in_last(total, own);
  }
}

void Body::declare_outputs() {
  for (int output = 0; output < plan_.outputs; ++output) {
    const Output own{new_name("out"), random_.pick(all_types),
                     random_.chance(50) ? 1 : random_.between(2, max_fields)};
    line("auto& $ = last<Record<$, $>>(d.outputs[$], $;", own.record, own.type, own.fields, output,
         own_index(own.fields));
    outputs_.push_back(own);
  }
  const Output& read_back = outputs_[0];
  make_.variables.push_back(
      {{fill("$.f[$]", read_back.record, read_back.fields - 1), read_back.type}});
}

void Body::declare_private_arrays() {
  const Type type = random_.pick(all_types);
  const Term length = constant(random_.pick({8, 9, 16, 40}));
  const Term start = convert(make_.index(Scope::item, 1), u32);
  for (int count = random_.between(1, 2); count > 0; --count) {
    const std::string name = new_name("own");
    line("$ $[$] = {};", type, name, length);
    if (random_.chance(70))
      line("for (unsigned k = 0; k < $; ++k) $[k] = $;", length, name,
           convert({fill("(($ + k * $) & 511)", start, names_), u32}, type));
    private_arrays_.push_back({name, type, length});
  }
  if (private_arrays_.size() == 2 && random_.chance(60)) {
    const std::string name = new_name("either");
    line("$* $ = $ ? $ : $;", type, name, make_.condition(Scope::item, 1), private_arrays_[0].name,
         private_arrays_[1].name);
    private_arrays_.push_back({name, type, length});
  }
  make_.arrays.insert(make_.arrays.end(), private_arrays_.begin(), private_arrays_.end());
  kinds_.insert(kinds_.end(), 5, {&Body::use_private_array});
}

}  // namespace falx::differential

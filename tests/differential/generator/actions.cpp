// The statements of a Body that change variables and memory.
#include "../limits.hpp"
#include "body.hpp"

#include <algorithm>

namespace falx::differential {

/// Lets the value reach the result, without losing what came before.
void Body::absorb(const Term& value) {
  const Term variable = random_.pick(accumulators_);
  if (variable.type.is_real) {
    const Term part = value.type.is_real ? value : convert(value, i8);
    return line("$ = tame($ / 2 + $);", variable, variable, convert(part, variable.type));
  }
  const Term old = convert(variable, variable.type.bytes == 8 ? u64 : u32);
  line("$ = $;", variable,
       convert(arithmetic(arithmetic(old, '*', constant(3)), '+', value), variable.type));
}

void Body::assign(const Context&) {
  if (plan_.is_maze && random_.chance(75)) {
    const Term mark = constant(random_.below(100));
    return absorb(counters_.empty() ? mark : arithmetic(counters_.back().term, '+', mark));
  }
  absorb(make_.value(random_.chance(15) ? Scope::group : Scope::item));
}

void Body::assign_index(const Context& context) {
  Symbol cursor = random_.pick(cursors_);
  if (cursor.scope > context.together) cursor = cursors_.front();
  const Term next = random_.chance(50) ? arithmetic(cursor.term, '+', make_.number())
                                       : make_.index(random_.pick({cursor.scope, Scope::group}), 2);
  line("$ = $;", cursor.term, convert(next, cursor.term.type));
}

/// Only an address shows a mistake in the linear form of an index.
void Body::load_many(const Context&) {
  for (int count = 0; count < 4; ++count) absorb(make_.load(Scope::item, random_.between(1, 2)));
}

void Body::load_record(const Context&) {
  const Array array = random_.pick(records_);
  line("{");
  line("const auto$ record = $;", random_.pick({"", "&"}), make_.element(array, Scope::item, 2));
  for (int field = 0; field < array.fields; ++field)
    if (random_.chance(60)) absorb({fill("record.f[$]", field), array.type});
  line("}");
}

void Body::store_record(const Context&) {
  const Output output = random_.pick(outputs_);
  const int share = random_.pick({40, 100});
  const Term value = make_.value(random_.chance(15) ? Scope::group : Scope::item, 1);
  line("{");
  line("const $ value = $;", value.type, value);
  const int first = random_.below(output.fields);
  for (int count = 0; count < output.fields; ++count) {
    if (count != 0 && !random_.chance(share)) continue;
    const Term stored = count == 0 ? Term{"value", value.type} : random_.pick(accumulators_);
    line("$.f[$] = $;", output.record, (first + count) % output.fields,
         convert(stored, output.type));
  }
  line("}");
}

void Body::use_private_array(const Context&) {
  const Array array = random_.pick(private_arrays_);
  const auto length = static_cast<int>(array.length.lowest);
  const auto index_below = [&](int limit) {
    return make_.index_below(constant(limit), Scope::item, 1);
  };
  // Loose bytes could make a NaN.
  switch (random_.below(array.type.is_real ? 6 : 9)) {
    case 0:
      return line("std::memmove($ + $, $ + $, $ * sizeof($));", array.name, index_below(length / 2),
                  random_.pick(private_arrays_).name, index_below(length / 2),
                  random_.chance(50) ? constant(3) : index_below(length / 2), array.type);
    case 1:
      return line("std::memset($ + $, 0, $ * sizeof($));", array.name, index_below(length / 2),
                  index_below(length / 2), array.type);
    case 2: return absorb({make_.element(array, Scope::item), array.type});
    case 6:
    case 7:
    case 8: {
      const Type other = random_.pick({u8, u16, u32, u64});
      const std::string place = fill("reinterpret_cast<char*>($) + $", array.name,
                                     index_below((length * array.type.bytes) - other.bytes + 1));
      line("{");
      line("$ bytes = $;", other, convert(make_.value(Scope::item, 0), other));
      line(random_.chance(50) ? "std::memcpy(&bytes, $, sizeof bytes);"
                              : "std::memcpy($, &bytes, sizeof bytes);",
           place);
      absorb({"bytes", other});
      return line("}");
    }
    default:
      line("$[$] = $;", array.name,
           make_.index_below(array.length, random_.pick({Scope::item, Scope::group})),
           convert(make_.value(Scope::item, 1), array.type));
      absorb({make_.element(array, Scope::item), array.type});
  }
}

void Body::update_atomically(const Context&) {
  struct Update {
    const char* function;
    Type type;
  };
  // Row 0 of the tallies is for local tickets. Each of these has the next, and tickets two more.
  static constexpr Update updates[] = {{"fetch_add", u32}, {"fetch_add", u64}, {"fetch_sub", i32},
                                       {"fetch_xor", u32}, {"fetch_or", u64},  {"fetch_min", i32},
                                       {"fetch_max", u32}, {"fetch_max", i64}, {"fetch_min", f32},
                                       {"fetch_add", f64}};
  const Term column =
      make_.index_below(constant(tally_length), random_.pick({Scope::item, Scope::group}), 1);
  const auto tally = [&](int row, const Type& type) {
    return fill("last<$>(last<std::size_t>(d.tallies, $), tally_length)[$]", type,
                (row + 1) * tally_length, column);
  };
  const Term amount = make_.value(random_.pick({Scope::item, Scope::item, Scope::group}), 1);
  const int rows = std::size(updates);
  if (random_.chance(25))
    return line("draw_ticket($, $, $);", tally(rows, u32), tally(rows + 1, u32),
                convert(amount, u32));
  const int row = random_.below(rows);
  const Update& update = updates[row];
  // Small whole numbers add up exactly in any order.
  const Term operand = convert(update.type.is_real ? convert(amount, i8) : amount, update.type);
  line("global_atomic($).$($);", tally(row, update.type), update.function, operand);
}

void Body::write_tile(const Context&) {
  const Type& type = plan_.tile_type;
  const bool has_atomics = !type.is_real && type.bytes >= 4;
  line("{");
  const Term value = random_.chance(25) ? make_.number() : make_.value(Scope::item, 1);
  line("const $ value = $;", type, convert(value, type));
  line("const bool writes = $;", random_.chance(50) ? "true" : make_.condition(Scope::item, 1));
  std::string write = fill("tile[$] = value;",
                           random_.pick({"p.local", "int(p.local)", "p.group_size - 1 - p.local",
                                         "(p.local + d.small[2]) % p.group_size"}));
  if (random_.chance(15)) write = "if (p.local == d.small[0] % p.group_size) tile[0] = value;";
  const bool draws_ticket = has_atomics && type.lowest == 0 && random_.chance(35);
  if (draws_ticket || (has_atomics && random_.chance(35))) {
    line("const auto bin = $;",
         make_.index_below(group_size(), random_.pick({Scope::item, Scope::group})));
    write = fill("local_atomic(tile[bin]).$(value);",
                 random_.pick({"fetch_add", "fetch_max", "fetch_xor"}));
  }
  if (draws_ticket) {
    line("$ before = 0;", type);
    write = fill("before = local_atomic(tile[$]).fetch_add(value);", random_.pick({"0", "bin"}));
  }
  line("sycl::group_barrier(item.get_group());");
  line("if (writes) $", write);
  line("sycl::group_barrier(item.get_group());");
  if (draws_ticket)
    line("if (writes) add_square_step<unsigned>(*last<unsigned>(d.tallies, 1), before, value);");
  absorb({fill("tile[$]", make_.index_below(group_size(), Scope::item)), type});
  line("}");
}

void Body::call_collective(const Context& context) {
  const bool whole_group = context.together == Scope::group && random_.chance(35);
  const std::string group = whole_group ? "item.get_group()" : "sub";
  const Term size = whole_group ? group_size() : Term{"sub.get_local_linear_range()", u32, 1, 64};
  const Term any = random_.chance(30) ? make_.index(Scope::item, 1) : make_.value(Scope::item, 1);
  const Term word = convert(any, random_.pick({u32, u64}));
  const char* operation =
      random_.pick({"sycl::plus<>()", "sycl::maximum<>()", "sycl::bit_xor<>()"});
  const auto call = [&](const Type& type, const std::string& text) {
    line("{");
    line("const $ shared = $;", type, text);
  };
  Type type = any.type;
  std::string valid = "true";
  const Term distance = make_.index_below(constant(9), Scope::sub_group, 1);
  switch (random_.below(whole_group ? 4 : 8)) {
    case 0:
      call(type = word.type, fill("sycl::reduce_over_group($, $, $)", group, word, operation));
      break;
    case 1:
      call(type = word.type,
           fill("sycl::$_scan_over_group($, $, $)", random_.pick({"inclusive", "exclusive"}), group,
                word, operation));
      break;
    case 2:
      call(type = i32, fill("sycl::$_of_group($, $)", random_.pick({"any", "all"}), group,
                            make_.condition(Scope::item, 1)));
      break;
    case 3:
      call(type, fill("sycl::group_broadcast($, $, std::uint32_t($))", group, any,
                      make_.index_below(size, whole_group ? Scope::group : Scope::sub_group, 1)));
      break;
    case 4:
      call(type, fill("sycl::shift_group_left(sub, $, $)", any, distance));
      valid = fill("sub.get_local_linear_id() + $ < $", distance, size);
      break;
    case 5:
      call(type, fill("sycl::permute_group_by_xor(sub, $, $)", any, distance));
      valid = fill("(sub.get_local_linear_id() ^ $) < $", distance, size);
      break;
    default:
      call(type,
           fill("sycl::select_from_group(sub, $, $)", any, make_.index_below(size, Scope::item)));
  }
  line("if ($) {", valid);
  absorb({"shared", type});
  line("}");
  line("}");
}

}  // namespace falx::differential

#pragma once

#include "expressions.hpp"
#include "plan.hpp"

namespace falx::differential {

/// Writes the body of a random kernel that has no data race and no undefined behaviour.
///
/// A work-item writes only its own variables and its own record of each output. Local memory is
/// written between two barriers, and atomics are of the kinds whose order does not matter.
class Body {
public:
  Body(Random& random, const Plan& plan);
  std::string write();

private:
  /// A `break`, `continue`, `goto` or `return`. All of `scope` must take it or none.
  struct Jump {
    std::string text;
    Scope scope;
  };
  struct Context {
    Scope together = Scope::group;
    int depth = 0;
    std::vector<Jump> jumps;
  };
  /// A kind of statement, and who must reach it together.
  struct Kind {
    void (Body::*write)(const Context&);
    Scope needs = Scope::item;
    bool nests = false;
  };
  struct Output {
    std::string record;  ///< The work-item's own.
    Type type;
    int fields;
  };

  template <typename... Parts>
  void line(std::string_view pattern, const Parts&... parts) {
    if (pattern.starts_with('}')) --indent_;
    out_ << std::string(2 * indent_, ' ') << fill(pattern, parts...) << '\n';
    if (pattern.ends_with('{')) ++indent_;
  }
  std::string new_name(std::string_view stem) { return fill("$$", stem, ++names_); }

  // body.cpp
  void choose_kinds();
  void define(const Term& variable, const Term& value);
  void declare_ids();
  void declare_inputs();
  void declare_outputs();
  void declare_variables();
  void declare_private_arrays();
  std::string own_index(int fields);
  void statements(const Context& context);

  // control_flow.cpp
  Context nested(const Context& outer);
  std::string decision(Scope scope);
  Term trip_count(Scope scope);
  void branch(const Context& context);
  void bounds_check(const Context& context);
  void selection(const Context& context);
  void counted_loop(const Context& context);
  void grid_stride_loop(const Context& context);
  void open_loop(const Context& context);
  void tangle(const Context& context);
  void jump(const Context& context);
  void loop_body(Context inner, const Term& counter);

  // actions.cpp
  void absorb(const Term& value);
  void assign(const Context& context);
  void assign_index(const Context& context);
  void load_many(const Context& context);
  void load_record(const Context& context);
  void store_record(const Context& context);
  void use_private_array(const Context& context);
  void update_atomically(const Context& context);
  void write_tile(const Context& context);
  void call_collective(const Context& context);

  Random& random_;
  const Plan& plan_;
  std::ostringstream declarations_;
  std::ostringstream out_;
  Expressions make_{random_};
  std::vector<Kind> kinds_;
  std::vector<Term> accumulators_;
  std::vector<Symbol> cursors_;
  std::vector<Symbol> counters_;  ///< Of the loops around the statement being written.
  std::vector<Array> records_;
  std::vector<Array> private_arrays_;
  std::vector<Output> outputs_;
  int statements_left_;
  int indent_ = 3;
  int names_ = 0;
};

/// The inputs of Data, in its order.
inline constexpr Type input_element_types[] = {u8, i16, i32, u64, f32, f64};

/// The first arrays of a kernel are inputs without records.
inline constexpr int plain_inputs = 3;

inline Term group_size() { return {"p.group_size", u64, 1, 1024}; }

}  // namespace falx::differential

#pragma once

#include "random.hpp"
#include "terms.hpp"

#include <vector>

namespace falx::differential {

/// The work-items that are sure to agree on a value, or to reach a statement together.
enum class Scope { item, sub_group, group };

struct Symbol {
  Term term;
  Scope scope = Scope::item;
};

/// Memory that no other work-item writes while this one may read it.
struct Array {
  std::string name;
  Type type;
  Term length;
  Scope scope = Scope::item;  ///< Those that see the same elements.
  int fields = 0;             ///< 0 if the elements are no records.
};

/// Makes random expressions without side effects, on which all of a scope agree.
class Expressions {
public:
  explicit Expressions(Random& random) : random_{random} {}

  std::vector<Symbol> ids;        ///< And loop counters: what addresses are mostly made of.
  std::vector<Symbol> variables;  ///< And the work-item's own outputs.
  std::vector<Array> arrays;

  /// A word, made in the ways that the analysis of shapes tries to follow.
  Term index(Scope scope, int depth = 3);
  /// An index from 0 to `length` - 1.
  Term index_below(const Term& length, Scope scope, int depth = 2);
  Term value(Scope scope, int depth = 2);
  std::string condition(Scope scope, int depth = 2);
  /// A constant or a captured number.
  Term number();
  /// An element or a whole record.
  std::string element(const Array& array, Scope scope, int depth = 3);
  Term load(Scope scope, int depth = 3);

private:
  Term symbol(const std::vector<Symbol>& symbols, Scope scope);
  Term mask();
  Term real(const Type& type, Scope scope, int depth);

  Random& random_;
};

}  // namespace falx::differential

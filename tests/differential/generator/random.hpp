#pragma once

#include <initializer_list>
#include <iterator>
#include <random>

namespace falx::differential {

/// Gives the same choices for a seed everywhere, which the standard's distributions do not.
class Random {
public:
  explicit Random(unsigned seed) : engine_{seed} {}

  int below(std::size_t limit) { return static_cast<int>(engine_() % limit); }
  int between(int lowest, int highest) { return lowest + below(highest - lowest + 1); }
  bool chance(int percent) { return below(100) < percent; }

  template <typename Choices>
  auto pick(const Choices& choices) {
    return std::begin(choices)[below(std::size(choices))];
  }
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

private:
  std::mt19937 engine_;
};

}  // namespace falx::differential

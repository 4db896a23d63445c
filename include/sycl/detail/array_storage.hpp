// The elements of a vec or an marray, and the constructors that the two share.
#pragma once

#include <sycl/detail/array_operators.hpp>

namespace sycl::detail::arrays {

template <typename T, std::size_t Count, Family Kind>
class Storage {
  /// How many elements an argument of a constructor gives; too many if it is of no use.
  template <typename Arg>
  static constexpr std::size_t count_of =
      std::is_convertible_v<const Arg&, T>                              ? 1
      : Shape<Arg>::family == Kind && std::is_same_v<ElementOf<Arg>, T> ? Shape<Arg>::count
                                                                        : Count + 1;

public:
  Storage() = default;

  template <std::size_t N = Count, When<(N > 1)> = 0>
  constexpr explicit Storage(const T& value) : Storage(value, std::make_index_sequence<N>{}) {}

  template <typename... Args, When<(count_of<Args> + ... + 0) == Count> = 0>
  constexpr Storage(const Args&... args) : elements_{} {
    std::size_t next = 0;
    (append(next, args), ...);
  }

  template <typename... Elements>
  constexpr Storage(Internal, const Elements&... elements) : elements_{elements...} {}

protected:
  T elements_[Kind == Family::vec && Count == 3 ? 4 : Count];

private:
  template <std::size_t... Index>
  constexpr Storage(const T& value, std::index_sequence<Index...>)
      : elements_{(void(Index), value)...} {}

  template <typename Arg>
  constexpr void append(std::size_t& next, const Arg& arg) {
    if constexpr (std::is_convertible_v<const Arg&, T>) {
      elements_[next++] = static_cast<T>(arg);
    } else {
      for (std::size_t i = 0; i < Shape<Arg>::count; ++i) elements_[next++] = arg[i];
    }
  }
};

}  // namespace sycl::detail::arrays

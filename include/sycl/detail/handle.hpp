// Common reference semantics: copies of a SYCL object share one state in libfalx.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

namespace sycl::detail {

/// The way of Falx's own code to the private side of SYCL objects.
struct Private {
  template <typename Object>
  static auto& state(Object& object) {
    return object.state_;
  }
  template <typename Object, typename... Arguments>
  static Object make(Arguments&&... arguments) {
    return Object(Private{}, std::forward<Arguments>(arguments)...);
  }

private:
  explicit Private() = default;
};

template <typename Object, typename State>
class Handle {
public:
  friend bool operator==(const Object& a, const Object& b) { return a.state_ == b.state_; }
  friend bool operator!=(const Object& a, const Object& b) { return !(a == b); }

private:
  friend Object;
  friend Private;

  Handle() = default;
  explicit Handle(State state) : state_(std::move(state)) {}

  State state_{};
};

template <typename Object>
struct HandleHash {
  std::size_t operator()(const Object& object) const {
    const auto& state = Private::state(object);
    return std::hash<std::decay_t<decltype(state)>>{}(state);
  }
};

}  // namespace sycl::detail

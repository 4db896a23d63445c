#pragma once

#include <sycl/group.hpp>

#include <new>

namespace sycl {

/// In a kernel's image each work-item has its own copy of this object. In the host's own copy of
/// a kernel, one thread stands for the whole group and keeps an array.
template <typename T, int Dimensions = 1>
class private_memory {
public:
  private_memory(const group<Dimensions>& owner) {
    if (!__falx_is_outlined()) {
      all_ = new T[owner.get_local_linear_range()];
      return;
    }
    __falx_private_variable(this);
    if constexpr (!std::is_trivially_default_constructible_v<T>)
      for_each_own([](Own& own) { new (&own) Own; });
  }
  private_memory(const private_memory&) = delete;
  private_memory& operator=(const private_memory&) = delete;
  ~private_memory() {
    if (!__falx_is_outlined()) {
      delete[] all_;
    } else if constexpr (!std::is_trivially_destructible_v<T>) {
      for_each_own([](Own& own) { own.~Own(); });
    }
  }

  T& operator()(const h_item<Dimensions>& id) {
    return __falx_is_outlined() ? own_.value : all_[id.get_physical_local().get_linear_id()];
  }

private:
  /// A structure, so that T may be an array.
  struct Own {
    T value;
  };

  template <typename Action>
  void for_each_own(Action action) {
    detail::for_each_work_item<Dimensions, false>([&](const id<Dimensions>&) { action(own_); });
  }

  union {
    Own own_;
    T* all_;
  };
};

}  // namespace sycl

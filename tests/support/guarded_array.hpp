// An array that kernels can use. On the host it ends where a page that faults begins.
#pragma once

#include <sycl/sycl.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <memory>
#include <new>

namespace falx::test {

template <typename T>
class GuardedArray {
public:
  /// The elements start as zeros. If they fill whole pages, the page before them faults too.
  GuardedArray(const sycl::queue& queue, std::size_t size) : size_{size} {
    if (queue.get_backend() == sycl::backend::ext_falx_host) {
      place_between_guards(queue);
    } else {
      first_ = sycl::malloc_shared<T>(size, queue);
      owner_ = {first_, [queue](void* memory) { sycl::free(memory, queue); }};
    }
    std::uninitialized_value_construct_n(first_, size);
  }

  T* begin() const { return first_; }
  T* end() const { return first_ + size_; }
  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return first_[index]; }

private:
  /// It is USM, so that the backend can tell which arrays overlap.
  void place_between_guards(const sycl::queue& queue) {
    const std::size_t page = getpagesize();
    const std::size_t usable = (size_ * sizeof(T) + page - 1) / page * page;
    const std::size_t whole = usable + (2 * page);
    auto* start = sycl::aligned_alloc_shared<std::byte>(page, whole, queue);
    if (start == nullptr) throw std::bad_alloc{};
    owner_ = {start, [queue, whole](void* memory) {
                mprotect(memory, whole, PROT_READ | PROT_WRITE);
                sycl::free(memory, queue);
              }};
    for (std::byte* guard : {start, start + page + usable})
      if (mprotect(guard, page, PROT_NONE) != 0) throw std::bad_alloc{};
    first_ = reinterpret_cast<T*>(start + page + usable) - size_;
  }

  std::shared_ptr<void> owner_;
  T* first_ = nullptr;
  std::size_t size_;
};

}  // namespace falx::test

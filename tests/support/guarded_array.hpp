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
      map_between_guards();
    } else {
      first_ = sycl::malloc_shared<T>(size, queue);
      owner_ = {first_, [queue](void* memory) { sycl::free(memory, queue); }};
      std::uninitialized_value_construct_n(first_, size);
    }
  }

  T* begin() const { return first_; }
  T* end() const { return first_ + size_; }
  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return first_[index]; }

private:
  void map_between_guards() {
    const std::size_t page = getpagesize();
    const std::size_t usable = (size_ * sizeof(T) + page - 1) / page * page;
    const std::size_t mapped = usable + (2 * page);
    void* start = mmap(nullptr, mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc{};
    owner_ = {start, [mapped](void* memory) { munmap(memory, mapped); }};
    std::byte* inside = static_cast<std::byte*>(start) + page;
    if (mprotect(inside, usable, PROT_READ | PROT_WRITE) != 0) throw std::bad_alloc{};
    first_ = reinterpret_cast<T*>(inside + usable) - size_;
  }

  std::shared_ptr<void> owner_;
  T* first_ = nullptr;
  std::size_t size_;
};

}  // namespace falx::test

// The destinations that set_final_data takes. Each gets `count` elements of type `T`.
#pragma once

#include <falx/buffer_handle.hpp>

#include <memory>

namespace sycl::detail {

template <typename T, typename OutputIterator>
void write_elements(const void* contents, std::size_t count, OutputIterator destination) {
  if constexpr (std::is_same_v<OutputIterator, void*>) {
    write_elements<T>(contents, count, static_cast<T*>(destination));
  } else {
    const auto* elements = static_cast<const T*>(contents);
    for (std::size_t i = 0; i < count; ++i, ++destination) *destination = elements[i];
  }
}

template <typename T>
falx::FinalData writer_to(std::nullptr_t, std::size_t) {
  return nullptr;
}

template <typename T, typename U>
falx::FinalData writer_to(std::weak_ptr<U> destination, std::size_t count) {
  return [destination, count](const void* contents) {
    if (const auto alive = destination.lock()) write_elements<T>(contents, count, alive.get());
  };
}

template <typename T, typename U>
falx::FinalData writer_to(std::shared_ptr<U> destination, std::size_t count) {
  return writer_to<T>(std::weak_ptr<U>(destination), count);
}

template <typename T, typename OutputIterator>
falx::FinalData writer_to(OutputIterator destination, std::size_t count) {
  if constexpr (std::is_pointer_v<OutputIterator>) {
    if (destination == nullptr) return nullptr;
  }
  return [destination, count](const void* contents) {
    write_elements<T>(contents, count, destination);
  };
}

}  // namespace sycl::detail

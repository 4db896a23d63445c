#pragma once

#include <falx/buffer_handle.hpp>
#include <sycl/accessor.hpp>
#include <sycl/detail/final_data.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/memory_properties.hpp>

#include <iterator>
#include <memory>
#include <vector>

namespace sycl {

/// With this allocator Falx chooses the host memory itself, to suit the devices.
template <typename T>
using buffer_allocator = std::allocator<T>;

namespace detail {

template <typename Iterator>
using IteratorCategory = typename std::iterator_traits<Iterator>::iterator_category;

template <typename Container, typename T, int Dimensions = 1>
using WhenContainerOf =
    When<Dimensions == 1 &&
         std::is_convertible_v<decltype(std::data(std::declval<Container&>())), const T*> &&
         std::is_integral_v<decltype(std::size(std::declval<Container&>()))>>;

}  // namespace detail

template <typename T, int Dimensions = 1,
          typename AllocatorT = buffer_allocator<std::remove_const_t<T>>>
class buffer : public detail::Handle<buffer<T, Dimensions, AllocatorT>, falx::BufferHandle>,
               public detail::WithProperties<buffer<T, Dimensions, AllocatorT>> {
  using Base = detail::Handle<buffer, falx::BufferHandle>;
  using Element = std::remove_const_t<T>;
  template <typename U>
  using AllocatorFor =
      typename std::allocator_traits<AllocatorT>::template rebind_alloc<std::remove_const_t<U>>;

public:
  using value_type = T;
  using reference = value_type&;
  using const_reference = const value_type&;
  using allocator_type = AllocatorT;

  buffer(const range<Dimensions>& bufferRange, AllocatorT allocator,
         const property_list& propList = {})
      : buffer(falx::HostData{}, bufferRange, allocator, propList) {}
  buffer(const range<Dimensions>& bufferRange, const property_list& propList = {})
      : buffer(bufferRange, AllocatorT(), propList) {}

  buffer(Element* hostData, const range<Dimensions>& bufferRange, AllocatorT allocator,
         const property_list& propList = {})
      : buffer(host_data(hostData), bufferRange, allocator, propList) {}
  buffer(Element* hostData, const range<Dimensions>& bufferRange,
         const property_list& propList = {})
      : buffer(hostData, bufferRange, AllocatorT(), propList) {}
  buffer(const T* hostData, const range<Dimensions>& bufferRange, AllocatorT allocator,
         const property_list& propList = {})
      : buffer(host_data(hostData), bufferRange, allocator, propList) {}
  buffer(const T* hostData, const range<Dimensions>& bufferRange,
         const property_list& propList = {})
      : buffer(hostData, bufferRange, AllocatorT(), propList) {}

  template <typename Container, detail::WhenContainerOf<Container, T, Dimensions> = 0>
  buffer(Container& container, AllocatorT allocator, const property_list& propList = {})
      : buffer(std::data(container), range<1>(std::size(container)), allocator, propList) {}
  template <typename Container, detail::WhenContainerOf<Container, T, Dimensions> = 0>
  buffer(Container& container, const property_list& propList = {})
      : buffer(container, AllocatorT(), propList) {}

  buffer(const std::shared_ptr<T>& hostData, const range<Dimensions>& bufferRange,
         AllocatorT allocator, const property_list& propList = {})
      : buffer(host_data(hostData.get(), hostData), bufferRange, allocator, propList) {}
  buffer(const std::shared_ptr<T>& hostData, const range<Dimensions>& bufferRange,
         const property_list& propList = {})
      : buffer(hostData, bufferRange, AllocatorT(), propList) {}
  buffer(const std::shared_ptr<T[]>& hostData, const range<Dimensions>& bufferRange,
         AllocatorT allocator, const property_list& propList = {})
      : buffer(host_data(hostData.get(), hostData), bufferRange, allocator, propList) {}
  buffer(const std::shared_ptr<T[]>& hostData, const range<Dimensions>& bufferRange,
         const property_list& propList = {})
      : buffer(hostData, bufferRange, AllocatorT(), propList) {}

  template <typename InputIterator, typename = detail::IteratorCategory<InputIterator>>
  buffer(InputIterator first, InputIterator last, AllocatorT allocator,
         const property_list& propList = {})
      : buffer(copy_of(first, last, allocator, propList)) {}
  template <typename InputIterator, typename = detail::IteratorCategory<InputIterator>>
  buffer(InputIterator first, InputIterator last, const property_list& propList = {})
      : buffer(first, last, AllocatorT(), propList) {}

  buffer(buffer& b, const id<Dimensions>& baseIndex, const range<Dimensions>& subRange)
      : Base({b.state_, falx::region_of(sizeof(T), b.range_, subRange, baseIndex)}),
        range_(subRange),
        allocator_(b.allocator_) {}

  range<Dimensions> get_range() const { return range_; }
  std::size_t size() const noexcept { return range_.size(); }
  std::size_t byte_size() const noexcept { return size() * sizeof(T); }
  std::size_t get_count() const { return size(); }
  std::size_t get_size() const { return byte_size(); }
  AllocatorT get_allocator() const { return allocator_; }
  bool is_sub_buffer() const { return this->state_.is_sub_buffer(); }

  template <access_mode Mode = detail::default_mode<T>, target Targ = target::device>
  accessor<T, Dimensions, Mode, Targ> get_access(handler& commandGroupHandler) {
    return {*this, commandGroupHandler};
  }
  template <access_mode Mode = detail::default_mode<T>, target Targ = target::device>
  accessor<T, Dimensions, Mode, Targ> get_access(handler& commandGroupHandler,
                                                 range<Dimensions> accessRange,
                                                 id<Dimensions> accessOffset = {}) {
    return {*this, commandGroupHandler, accessRange, accessOffset};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access() {
    return {*this};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access(range<Dimensions> accessRange,
                                                                id<Dimensions> accessOffset = {}) {
    return {*this, accessRange, accessOffset};
  }
  template <typename... Ts>
  auto get_access(Ts&&... args) {
    return accessor(*this, std::forward<Ts>(args)...);
  }
  template <typename... Ts>
  auto get_host_access(Ts&&... args) {
    return host_accessor(*this, std::forward<Ts>(args)...);
  }

  template <typename Destination = std::nullptr_t>
  void set_final_data(Destination finalData = nullptr) {
    this->state_.set_final_data(detail::writer_to<Element>(std::move(finalData), size()));
  }
  void set_write_back(bool flag = true) { this->state_.set_write_back(flag); }

  template <typename ReinterpretT, int ReinterpretDim>
  buffer<ReinterpretT, ReinterpretDim, AllocatorFor<ReinterpretT>> reinterpret(
      range<ReinterpretDim> reinterpretRange) const {
    this->state_.check_reinterpretation(falx::region_of(sizeof(ReinterpretT), reinterpretRange));
    return detail::Private::make<buffer<ReinterpretT, ReinterpretDim, AllocatorFor<ReinterpretT>>>(
        this->state_, reinterpretRange, AllocatorFor<ReinterpretT>(allocator_));
  }
  template <typename ReinterpretT, int ReinterpretDim = Dimensions>
  buffer<ReinterpretT, ReinterpretDim, AllocatorFor<ReinterpretT>> reinterpret() const {
    if constexpr (ReinterpretDim == 1) {
      return reinterpret<ReinterpretT, 1>(range<1>(byte_size() / sizeof(ReinterpretT)));
    } else {
      static_assert(ReinterpretDim == Dimensions && sizeof(ReinterpretT) == sizeof(T),
                    "this reinterpretation needs a range");
      return reinterpret<ReinterpretT, Dimensions>(range_);
    }
  }

private:
  friend detail::Private;
  friend detail::WithProperties<buffer>;

  buffer(detail::Private, const falx::BufferHandle& state, const range<Dimensions>& extent,
         const AllocatorT& allocator)
      : Base(state), range_(extent), allocator_(allocator) {}
  buffer(falx::HostData data, const range<Dimensions>& extent, const AllocatorT& allocator,
         const property_list& properties)
      : Base({falx::region_of(sizeof(T), extent), alignof(T), std::move(data),
              host_allocator(allocator, extent.size()), properties}),
        range_(extent),
        allocator_(allocator) {}

  property_list properties() const { return this->state_.properties(); }

  template <typename U>
  static falx::HostData host_data(U* address, std::shared_ptr<const void> owner = nullptr) {
    using Use = falx::HostData::Use;
    constexpr Use use_if_mutable = std::is_const_v<U> ? Use::copy : Use::write_back;
    return {address, std::is_const_v<T> ? Use::read : use_if_mutable, std::move(owner)};
  }

  static falx::HostAllocator host_allocator(const AllocatorT& allocator, std::size_t count) {
    if constexpr (std::is_same_v<AllocatorT, buffer_allocator<Element>>) {
      return nullptr;
    } else {
      return [own = AllocatorFor<Element>(allocator), count]() mutable {
        return std::shared_ptr<Element>(own.allocate(count), [own, count](Element* memory) mutable {
          if (memory != nullptr) own.deallocate(memory, count);
        });
      };
    }
  }

  template <typename Iterator>
  static buffer copy_of(Iterator first, Iterator last, const AllocatorT& allocator,
                        const property_list& properties) {
    if constexpr (std::is_base_of_v<std::forward_iterator_tag,
                                    detail::IteratorCategory<Iterator>>) {
      buffer copy(range<1>(std::distance(first, last)), allocator, properties);
      std::uninitialized_copy(first, last, static_cast<Element*>(copy.state_.initialize()));
      return copy;
    } else {
      const std::vector<Element> elements(first, last);  // One pass is all that they allow.
      return copy_of(elements.begin(), elements.end(), allocator, properties);
    }
  }

  range<Dimensions> range_;
  AllocatorT allocator_;
};

template <typename InputIterator, typename AllocatorT, typename = typename AllocatorT::value_type>
buffer(InputIterator, InputIterator, AllocatorT, const property_list& = {})
    -> buffer<typename std::iterator_traits<InputIterator>::value_type, 1, AllocatorT>;
template <typename InputIterator>
buffer(InputIterator, InputIterator, const property_list& = {})
    -> buffer<typename std::iterator_traits<InputIterator>::value_type, 1>;
template <typename T, int Dimensions, typename AllocatorT,
          typename = typename AllocatorT::value_type>
buffer(const T*, const range<Dimensions>&, AllocatorT, const property_list& = {})
    -> buffer<T, Dimensions, AllocatorT>;
template <typename T, int Dimensions>
buffer(const T*, const range<Dimensions>&, const property_list& = {}) -> buffer<T, Dimensions>;
template <typename Container, typename AllocatorT, typename = typename AllocatorT::value_type,
          detail::WhenContainerOf<Container, void> = 0>
buffer(Container&, AllocatorT, const property_list& = {})
    -> buffer<typename Container::value_type, 1, AllocatorT>;
template <typename Container, detail::WhenContainerOf<Container, void> = 0>
buffer(Container&, const property_list& = {}) -> buffer<typename Container::value_type, 1>;
template <typename T, int Dimensions, typename AllocatorT>
buffer(buffer<T, Dimensions, AllocatorT>&, detail::IdOf<Dimensions>, detail::RangeOf<Dimensions>)
    -> buffer<T, Dimensions, AllocatorT>;

}  // namespace sycl

template <typename T, int D, typename Allocator>
struct std::hash<sycl::buffer<T, D, Allocator>>
    : sycl::detail::HandleHash<sycl::buffer<T, D, Allocator>> {};

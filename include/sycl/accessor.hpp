#pragma once

#include <sycl/detail/atomic_elements.hpp>
#include <sycl/detail/buffer_accessor.hpp>
#include <sycl/handler.hpp>

namespace sycl {

template <typename DataT, int Dimensions = 1, access_mode AccessMode = detail::default_mode<DataT>,
          target AccessTarget = target::device,
          access::placeholder IsPlaceholder = access::placeholder::false_t>
class accessor : public detail::AtomicIf<
                     detail::BufferAccessor<detail::AccessedAs<DataT, AccessMode>, Dimensions>,
                     Dimensions, AccessMode, AccessTarget> {
  static_assert(!std::is_const_v<DataT> || AccessMode == access_mode::read,
                "an accessor to const elements must have access_mode::read");
  static_assert(AccessTarget < target::image,
                "images have their own accessors: use unsampled_image_accessor");
  static_assert(AccessTarget != target::constant_buffer || AccessMode == access_mode::read,
                "an accessor of target::constant_buffer must have access_mode::read");

  using Element = detail::AccessedAs<DataT, AccessMode>;
  using Base = detail::AtomicIf<detail::BufferAccessor<Element, Dimensions>, Dimensions, AccessMode,
                                AccessTarget>;
  using Buffer = typename Base::Buffer;
  using Range = typename Base::Range;
  using Id = typename Base::Id;
  using Tag = mode_target_tag_t<AccessMode, AccessTarget>;

public:
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<Element, detail::space_of(AccessTarget), IsDecorated>;

  accessor() = default;

  // Placeholders, and for target::host_buffer host accessors
  template <typename T, typename AllocatorT>
  accessor(buffer<T, Base::rank, AllocatorT>& bufferRef, const property_list& propList = {})
      : accessor(bufferRef, Base::whole(bufferRef), Id(), propList) {}
  accessor(Buffer bufferRef, Tag, const property_list& propList = {})
      : accessor(bufferRef, Base::whole(bufferRef), Id(), propList) {}
  accessor(Buffer bufferRef, Range accessRange, const property_list& propList = {})
      : accessor(bufferRef, accessRange, Id(), propList) {}
  accessor(Buffer bufferRef, Range accessRange, Tag, const property_list& propList = {})
      : accessor(bufferRef, accessRange, Id(), propList) {}
  accessor(Buffer bufferRef, Range accessRange, Id accessOffset, Tag,
           const property_list& propList = {})
      : accessor(bufferRef, accessRange, accessOffset, propList) {}
  accessor(Buffer bufferRef, Range accessRange, Id accessOffset, const property_list& propList = {})
      : Base(bufferRef, nullptr, accessRange, accessOffset, AccessMode, AccessTarget, propList) {}

  // Accessors bound to a command group
  accessor(Buffer bufferRef, handler& commandGroupHandlerRef, const property_list& propList = {})
      : accessor(bufferRef, commandGroupHandlerRef, Base::whole(bufferRef), Id(), propList) {}
  accessor(Buffer bufferRef, handler& commandGroupHandlerRef, Tag,
           const property_list& propList = {})
      : accessor(bufferRef, commandGroupHandlerRef, Base::whole(bufferRef), Id(), propList) {}
  accessor(Buffer bufferRef, handler& commandGroupHandlerRef, Range accessRange,
           const property_list& propList = {})
      : accessor(bufferRef, commandGroupHandlerRef, accessRange, Id(), propList) {}
  accessor(Buffer bufferRef, handler& commandGroupHandlerRef, Range accessRange, Tag,
           const property_list& propList = {})
      : accessor(bufferRef, commandGroupHandlerRef, accessRange, Id(), propList) {}
  accessor(Buffer bufferRef, handler& commandGroupHandlerRef, Range accessRange, Id accessOffset,
           Tag, const property_list& propList = {})
      : accessor(bufferRef, commandGroupHandlerRef, accessRange, accessOffset, propList) {}
  accessor(Buffer bufferRef, handler& commandGroupHandlerRef, Range accessRange, Id accessOffset,
           const property_list& propList = {})
      : Base(bufferRef, &detail::Private::state(commandGroupHandlerRef), accessRange, accessOffset,
             AccessMode, AccessTarget, propList) {}

  template <typename T, access_mode Mode, access::placeholder P,
            detail::When<detail::accessor_converts<T, Mode, DataT, AccessMode>> = 0>
  accessor(const accessor<T, Dimensions, Mode, AccessTarget, P>& other) : Base(other) {}

  template <int D = Dimensions, detail::When<D == 0 && AccessMode != access_mode::read> = 0>
  const accessor& operator=(const DataT& other) const {
    *this->first() = other;
    return *this;
  }
  template <int D = Dimensions, detail::When<D == 0 && AccessMode != access_mode::read> = 0>
  const accessor& operator=(DataT&& other) const {
    *this->first() = std::move(other);
    return *this;
  }

  void swap(accessor& other) { std::swap(*this, other); }
  bool is_placeholder() const { return this->state_.is_placeholder(); }

  // Both point to the start of the buffer, also for a ranged accessor.
  auto get_pointer() const noexcept {
    if constexpr (AccessTarget == target::host_task || AccessTarget == target::host_buffer) {
      return this->buffer_start();
    } else if constexpr (AccessTarget == target::constant_buffer) {
      return constant_ptr<DataT>(const_cast<DataT*>(this->buffer_start()));
    } else {
      return get_multi_ptr<access::decorated::legacy>();
    }
  }
  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(this->buffer_start());
  }
};

template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, const property_list& = {}) -> accessor<T, D>;
template <typename T, int D, typename A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, mode_target_tag_t<Mode, Target>, const property_list& = {})
    -> accessor<T, D, Mode, Target>;
template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, detail::RangeOf<D>, const property_list& = {}) -> accessor<T, D>;
template <typename T, int D, typename A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, detail::RangeOf<D>, mode_target_tag_t<Mode, Target>,
         const property_list& = {}) -> accessor<T, D, Mode, Target>;
template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, detail::RangeOf<D>, detail::IdOf<D>, const property_list& = {})
    -> accessor<T, D>;
template <typename T, int D, typename A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, detail::RangeOf<D>, detail::IdOf<D>, mode_target_tag_t<Mode, Target>,
         const property_list& = {}) -> accessor<T, D, Mode, Target>;
template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, handler&, const property_list& = {}) -> accessor<T, D>;
template <typename T, int D, typename A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, handler&, mode_target_tag_t<Mode, Target>, const property_list& = {})
    -> accessor<T, D, Mode, Target>;
template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, handler&, detail::RangeOf<D>, const property_list& = {})
    -> accessor<T, D>;
template <typename T, int D, typename A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, handler&, detail::RangeOf<D>, mode_target_tag_t<Mode, Target>,
         const property_list& = {}) -> accessor<T, D, Mode, Target>;
template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, handler&, detail::RangeOf<D>, detail::IdOf<D>, const property_list& = {})
    -> accessor<T, D>;
template <typename T, int D, typename A, access_mode Mode, target Target>
accessor(buffer<T, D, A>&, handler&, detail::RangeOf<D>, detail::IdOf<D>,
         mode_target_tag_t<Mode, Target>, const property_list& = {})
    -> accessor<T, D, Mode, Target>;

}  // namespace sycl

template <typename T, int D, sycl::access_mode Mode, sycl::target Target,
          sycl::access::placeholder P>
struct std::hash<sycl::accessor<T, D, Mode, Target, P>> : sycl::detail::BufferAccessorHash {};

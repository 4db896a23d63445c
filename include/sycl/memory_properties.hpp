// The properties of buffers and images.
#pragma once

#include <sycl/context.hpp>

#include <mutex>

namespace sycl {
namespace detail {

template <typename Self, PropertyKind Kind, PropertyOwner Owner>
class UseMutex : public Property<Kind, Owner> {
public:
  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): `Self` inherits it.
  UseMutex(std::mutex& mutexRef) : mutex_(&mutexRef) {}
  std::mutex* get_mutex_ptr() const { return mutex_; }

private:
  friend property_list;
  void store(PropertyValues& values) const { values.mutex = mutex_; }
  static Self load(const PropertyValues& values) { return *static_cast<std::mutex*>(values.mutex); }

  std::mutex* mutex_;
};

template <typename Self, PropertyKind Kind, PropertyOwner Owner>
class ContextBound : public Property<Kind, Owner> {
public:
  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): `Self` inherits it.
  ContextBound(context boundContext) : context_(std::move(boundContext)) {}
  context get_context() const { return context_; }

private:
  friend property_list;
  void store(PropertyValues& values) const { values.context = Private::state(context_); }
  static Self load(const PropertyValues& values) { return Private::make<context>(values.context); }

  context context_;
};

}  // namespace detail

namespace property::buffer {

struct use_host_ptr
    : detail::Property<detail::PropertyKind::use_host_ptr, detail::PropertyOwner::buffer> {};
struct use_mutex
    : detail::UseMutex<use_mutex, detail::PropertyKind::use_mutex, detail::PropertyOwner::buffer> {
  using UseMutex::UseMutex;
};
struct context_bound : detail::ContextBound<context_bound, detail::PropertyKind::context_bound,
                                            detail::PropertyOwner::buffer> {
  using ContextBound::ContextBound;
};

}  // namespace property::buffer

namespace property::image {

struct use_host_ptr
    : detail::Property<detail::PropertyKind::image_use_host_ptr, detail::PropertyOwner::image> {};
struct use_mutex : detail::UseMutex<use_mutex, detail::PropertyKind::image_use_mutex,
                                    detail::PropertyOwner::image> {
  using UseMutex::UseMutex;
};
struct context_bound
    : detail::ContextBound<context_bound, detail::PropertyKind::image_context_bound,
                           detail::PropertyOwner::image> {
  using ContextBound::ContextBound;
};

}  // namespace property::image
}  // namespace sycl

#pragma once

#include <falx/completion.hpp>
#include <sycl/device.hpp>

#include <cstdint>
#include <vector>

namespace sycl {
namespace detail {

enum class Moment { submit, start, end };

template <Moment Which>
struct ProfilingDescriptor {
  using return_type = std::uint64_t;
  static constexpr Moment moment = Which;
};

}  // namespace detail

namespace info {

enum class event_command_status { submitted, running, complete };

namespace event {
struct command_execution_status {
  using return_type = event_command_status;
};
}  // namespace event

namespace event_profiling {
struct command_submit : detail::ProfilingDescriptor<detail::Moment::submit> {};
struct command_start : detail::ProfilingDescriptor<detail::Moment::start> {};
struct command_end : detail::ProfilingDescriptor<detail::Moment::end> {};
}  // namespace event_profiling

}  // namespace info

class FALX_API event : public detail::Handle<event, falx::Completion> {
public:
  event();
  // Every submission makes an event, so these stay out of the user's code.
  event(const event&);
  event(event&&) noexcept;
  event& operator=(const event&);
  event& operator=(event&&) noexcept;
  ~event();

  backend get_backend() const noexcept;
  std::vector<event> get_wait_list();

  void wait();
  static void wait(const std::vector<event>& eventList);
  void wait_and_throw();
  static void wait_and_throw(const std::vector<event>& eventList);

  template <typename Param>
  typename Param::return_type get_info() const {
    return query(Param{});
  }
  template <typename Param>
  typename Param::return_type get_backend_info() const {
    return owner().template get_backend_info<Param>();
  }
  template <typename Param>
  typename Param::return_type get_profiling_info() const {
    return time_of(Param::moment);
  }

private:
  friend detail::Private;
  event(detail::Private, falx::Completion end);

  device owner() const;
  info::event_command_status query(info::event::command_execution_status) const;
  std::uint64_t time_of(detail::Moment moment) const;
};

}  // namespace sycl

template <>
struct std::hash<sycl::event> : sycl::detail::HandleHash<sycl::event> {};

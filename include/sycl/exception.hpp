#pragma once

#include <falx/api.hpp>

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

namespace sycl {

class context;
class exception;

enum class errc {
  success = 0,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch,
};

FALX_API const std::error_category& sycl_category() noexcept;
FALX_API std::error_code make_error_code(errc e) noexcept;

namespace detail {
/// The driver's own code for the error; 0 if no driver reported it.
FALX_API int driver_status(const exception& error);
FALX_API exception with_driver_status(exception error, int status);
}  // namespace detail

class FALX_API exception : public virtual std::exception {
public:
  exception(std::error_code ec, const std::string& what_arg);
  exception(std::error_code ec, const char* what_arg);
  exception(std::error_code ec);
  exception(int ev, const std::error_category& ecat, const std::string& what_arg);
  exception(int ev, const std::error_category& ecat, const char* what_arg);
  exception(int ev, const std::error_category& ecat);

  exception(context ctx, std::error_code ec, const std::string& what_arg);
  exception(context ctx, std::error_code ec, const char* what_arg);
  exception(context ctx, std::error_code ec);
  exception(context ctx, int ev, const std::error_category& ecat, const std::string& what_arg);
  exception(context ctx, int ev, const std::error_category& ecat, const char* what_arg);
  exception(context ctx, int ev, const std::error_category& ecat);

  exception(const exception&) noexcept;
  exception& operator=(const exception&) noexcept;
  ~exception() override;

  const std::error_code& code() const noexcept { return code_; }
  const std::error_category& category() const noexcept { return code_.category(); }
  const char* what() const noexcept override;

  bool has_context() const noexcept { return static_cast<bool>(context_); }
  context get_context() const;

private:
  friend int detail::driver_status(const exception& error);
  friend exception detail::with_driver_status(exception error, int status);

  std::error_code code_;
  int driver_status_ = 0;
  // Shared, so that copying an exception cannot throw.
  std::shared_ptr<const std::string> message_;
  std::shared_ptr<const context> context_;
};

class exception_list {
public:
  using value_type = std::exception_ptr;
  using reference = value_type&;
  using const_reference = const value_type&;
  using size_type = std::size_t;
  using iterator = std::vector<std::exception_ptr>::const_iterator;
  using const_iterator = iterator;

  exception_list() = default;
  explicit exception_list(std::vector<std::exception_ptr> errors) : errors_(std::move(errors)) {}

  size_type size() const { return errors_.size(); }
  iterator begin() const { return errors_.begin(); }
  iterator end() const { return errors_.end(); }

private:
  std::vector<std::exception_ptr> errors_;
};

using async_handler = std::function<void(exception_list)>;

}  // namespace sycl

template <>
struct std::is_error_code_enum<sycl::errc> : std::true_type {};

#pragma once

#include <sycl/exception.hpp>

#include <mutex>
#include <vector>

namespace falx {

/// The asynchronous errors of one queue. Each is delivered once.
class AsyncErrors {
public:
  /// Without a handler, delivering an error prints it and ends the program, as SYCL prescribes.
  explicit AsyncErrors(sycl::async_handler handler) : handler_(std::move(handler)) {}
  /// Prints the errors that came after their queue was destroyed.
  ~AsyncErrors();

  void add(std::exception_ptr error);
  void deliver();

private:
  sycl::async_handler handler_;
  std::mutex mutex_;
  std::vector<std::exception_ptr> errors_;
};

/// For an error that has no one left to take it.
void print_async_error(const std::exception_ptr& error);

}  // namespace falx

#include "runtime/scheduling/async_errors.hpp"

#include <cstdio>

namespace falx {

void print_async_error(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& known) {
    std::fprintf(stderr, "falx: unhandled asynchronous error: %s\n", known.what());
  } catch (...) {
    std::fputs("falx: unhandled asynchronous error, which is not a std::exception\n", stderr);
  }
}

AsyncErrors::~AsyncErrors() {
  for (const auto& error : errors_) print_async_error(error);
}

void AsyncErrors::add(std::exception_ptr error) {
  const std::lock_guard lock(mutex_);
  errors_.push_back(std::move(error));
}

void AsyncErrors::deliver() {
  std::unique_lock lock(mutex_);
  auto errors = std::exchange(errors_, {});
  lock.unlock();
  if (errors.empty()) return;
  if (handler_) return handler_(sycl::exception_list(std::move(errors)));

  for (const auto& error : errors) print_async_error(error);
  std::fputs("falx: give the queue or its context an async_handler to go on after it.\n", stderr);
  std::fflush(nullptr);
  std::terminate();
}

}  // namespace falx

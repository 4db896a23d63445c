#include <sycl/context.hpp>
#include <sycl/exception.hpp>

#include "runtime/error.hpp"

namespace sycl {
namespace {

class Category final : public std::error_category {
public:
  const char* name() const noexcept override { return "sycl"; }

  std::string message(int value) const override {
    switch (static_cast<errc>(value)) {
      case errc::success: return "success";
      case errc::runtime: return "runtime error";
      case errc::kernel: return "a kernel could not be enqueued or run";
      case errc::accessor: return "invalid use of an accessor";
      case errc::nd_range: return "invalid nd_range";
      case errc::event: return "event error";
      case errc::kernel_argument: return "invalid kernel argument";
      case errc::build: return "a kernel could not be built";
      case errc::invalid: return "invalid argument or object";
      case errc::memory_allocation: return "memory could not be allocated";
      case errc::platform: return "platform error";
      case errc::profiling: return "profiling error";
      case errc::feature_not_supported: return "the device lacks a feature";
      case errc::kernel_not_supported: return "the device cannot run the kernel";
      case errc::backend_mismatch: return "objects of different backends were mixed";
    }
    return "unknown SYCL error";
  }
};

}  // namespace

const std::error_category& sycl_category() noexcept {
  // Never destroyed: static SYCL objects may throw while the program ends.
  static const auto* category = new Category;  // NOLINT(bugprone-unhandled-exception-at-new)
  return *category;
}

std::error_code make_error_code(errc e) noexcept { return {static_cast<int>(e), sycl_category()}; }

exception::exception(std::error_code ec, const std::string& what_arg)
    : code_(ec), message_(std::make_shared<const std::string>(what_arg)) {}
exception::exception(std::error_code ec, const char* what_arg)
    : exception(ec, std::string(what_arg)) {}
exception::exception(std::error_code ec) : exception(ec, ec.message()) {}
exception::exception(int ev, const std::error_category& ecat, const std::string& what_arg)
    : exception(std::error_code(ev, ecat), what_arg) {}
exception::exception(int ev, const std::error_category& ecat, const char* what_arg)
    : exception(std::error_code(ev, ecat), what_arg) {}
exception::exception(int ev, const std::error_category& ecat)
    : exception(std::error_code(ev, ecat)) {}

exception::exception(context ctx, std::error_code ec, const std::string& what_arg)
    : exception(ec, what_arg) {
  context_ = std::make_shared<const context>(std::move(ctx));
}
exception::exception(context ctx, std::error_code ec, const char* what_arg)
    : exception(std::move(ctx), ec, std::string(what_arg)) {}
exception::exception(context ctx, std::error_code ec)
    : exception(std::move(ctx), ec, ec.message()) {}
exception::exception(context ctx, int ev, const std::error_category& ecat,
                     const std::string& what_arg)
    : exception(std::move(ctx), std::error_code(ev, ecat), what_arg) {}
exception::exception(context ctx, int ev, const std::error_category& ecat, const char* what_arg)
    : exception(std::move(ctx), std::error_code(ev, ecat), what_arg) {}
exception::exception(context ctx, int ev, const std::error_category& ecat)
    : exception(std::move(ctx), std::error_code(ev, ecat)) {}

exception::exception(const exception&) noexcept = default;
exception& exception::operator=(const exception&) noexcept = default;
exception::~exception() = default;

const char* exception::what() const noexcept { return message_->c_str(); }

context exception::get_context() const {
  if (!has_context()) {
    falx::fail(errc::invalid, "this exception has no context. Ask has_context() first.");
  }
  return *context_;
}

int detail::driver_status(const exception& error) { return error.driver_status_; }

exception detail::with_driver_status(exception error, int status) {
  error.driver_status_ = status;
  return error;
}

}  // namespace sycl

void falx::fail(sycl::errc code, std::string message, int driver_status) {
  throw sycl::detail::with_driver_status({code, "falx: " + std::move(message)}, driver_status);
}

#pragma once

#include <falx/api.hpp>
#include <sycl/exception.hpp>

#include <sstream>
#include <string>

namespace falx {

/// Throws a sycl::exception whose text is "falx: " and the message, which names cause and remedy.
[[noreturn]] FALX_API void fail(sycl::errc code, std::string message, int driver_status = 0);

/// Joins strings and numbers into a message.
template <typename... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  (stream << ... << parts);
  return std::move(stream).str();
}

/// The text of each of `items`, with `separator` between them.
template <typename Items>
std::string join(const Items& items, const char* separator) {
  std::string joined;
  for (const auto& item : items) joined += text(joined.empty() ? "" : separator, item);
  return joined;
}

}  // namespace falx

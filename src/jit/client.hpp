#pragma once

#include "jit/files.hpp"
#include "jit/protocol.hpp"

#include <atomic>
#include <filesystem>

namespace falx::jit {

/// One falx-jit process, started at the first request and again after it has gone. It exits when
/// its socket closes. One thread at a time may use a Client.
class Client {
public:
  explicit Client(std::filesystem::path program) : program_(std::move(program)) {}

  /// Empty if falx-jit died on this request. Throws errc::build if it cannot be started.
  std::optional<Reply> ask(const Request& request);

  /// The code for the kernel `name`. Throws errc::build if there is none.
  std::string compile(const Request& request, std::string_view name, std::string_view target);

  /// Sends a background request, unless falx-jit has yet to pick up the one before.
  bool post(const Request& request);

  void disconnect() { socket_ = File{}; }

  /// Any thread may ask.
  bool has_compiled() const { return has_compiled_; }

private:
  void start();
  [[noreturn]] void fail_to_start(const std::string& reason) const;

  std::filesystem::path program_;
  File socket_;
  std::atomic<bool> has_compiled_ = false;
};

}  // namespace falx::jit

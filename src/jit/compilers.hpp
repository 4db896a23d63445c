#pragma once

#include "jit/client.hpp"

#include <atomic>
#include <deque>
#include <mutex>

namespace falx::jit {

/// The falx-jit processes of one backend. Each starts when it is first asked. Any thread may call.
class Compilers {
public:
  /// The use of one, for as long as this lives.
  struct Turn {
    std::unique_lock<std::mutex> lock;
    Client& client;
  };

  Compilers(const std::filesystem::path& program, unsigned cores);

  /// The first that is idle, or else each in turn.
  Turn take();
  /// It is apart from the others, so that a launch never waits behind it.
  Turn take_for_background();

  /// Whether any of them has made code for this process.
  bool has_compiled() const;

  // Held across fork, after which the child starts compilers of its own.
  void lock();
  void unlock();
  void reset_after_fork();

private:
  struct Compiler {
    explicit Compiler(const std::filesystem::path& program) : client{program} {}

    std::mutex mutex;
    Client client;
  };

  std::deque<Compiler> all_;  ///< The last is for the background.
  std::atomic<unsigned> turn_ = 0;
};

}  // namespace falx::jit

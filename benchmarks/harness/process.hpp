#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

namespace bench {

/// A worker program, and the NAME=VALUE settings that it needs.
struct Implementation {
  std::string name;
  std::string program;
  std::vector<std::string> settings;
};

/// A running worker, with pipes to its standard input and output. If it ends early, the members
/// throw std::runtime_error and say how.
class Worker {
public:
  Worker(const Implementation& implementation, const std::vector<std::string>& arguments);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  void send(char request);
  template <typename T>
  T receive() {
    T value;
    receive(&value, sizeof value);
    return value;
  }
  void receive(void* data, std::size_t bytes);
  std::string receive_all();

  /// Closes its input, and expects it to exit with success.
  void finish();

  pid_t id() const { return id_; }
  double peak_bytes() const;

private:
  int close_and_wait();

  std::string name_;
  pid_t id_ = 0;
  std::FILE* input_ = nullptr;
  std::FILE* output_ = nullptr;
};

/// Makes this process the parent of the helpers that workers leave running, such as falx-jit.
void adopt_helpers();

struct HelperActivity {
  double seconds = 0;  ///< Of CPU time, so far.
  bool runnable = false;

  bool operator==(const HelperActivity&) const = default;
};

/// Of every child of this process but `workers`.
HelperActivity helper_activity(const std::vector<pid_t>& workers);

/// Waits for the helpers to exit, once no worker is left. Returns the sum of their peak memory.
double reap_helpers();

}  // namespace bench

#include "harness/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace bench {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& settings) {
  std::vector<std::string> environment = settings;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view name{*entry, std::strcspn(*entry, "=") + 1};
    if (std::ranges::none_of(settings, [&](auto& setting) { return setting.starts_with(name); }))
      environment.emplace_back(*entry);
  }
  return environment;
}

/// The first word of a field of /proc/PROCESS/status, or "" if the process has gone.
std::string status_field(pid_t process, const std::string& field) {
  std::ifstream status{"/proc/" + std::to_string(process) + "/status"};
  for (std::string line; std::getline(status, line);) {
    std::string name, value;
    std::istringstream{line} >> name >> value;
    if (name == field + ":") return value;
  }
  return {};
}

}  // namespace

Worker::Worker(const Implementation& implementation, const std::vector<std::string>& arguments)
    : name_(implementation.name) {
  std::vector<std::string> words{implementation.program};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<std::string> environment = environment_with(implementation.settings);

  int input[2], output[2];
  if (pipe2(input, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot make a pipe"};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output[1], STDOUT_FILENO);
  const int error = posix_spawn(&id_, words[0].c_str(), &files, nullptr,
                                null_terminated(words).data(), null_terminated(environment).data());
  posix_spawn_file_actions_destroy(&files);
  close(input[0]);
  close(output[1]);
  if (error != 0) {
    close(input[1]);
    close(output[0]);
    throw std::system_error{error, std::generic_category(), "cannot start " + words[0]};
  }
  input_ = fdopen(input[1], "w");
  output_ = fdopen(output[0], "r");
}

Worker::~Worker() {
  if (id_ != 0) close_and_wait();
}

void Worker::send(char request) {
  std::fputc(request, input_);
  std::fflush(input_);
}

void Worker::receive(void* data, std::size_t bytes) {
  if (std::fread(data, 1, bytes, output_) == bytes) return;
  finish();
  throw std::runtime_error{name_ + " exited without a reply"};
}

std::string Worker::receive_all() {
  std::string text;
  for (int next = std::fgetc(output_); next != EOF; next = std::fgetc(output_))
    text += static_cast<char>(next);
  return text;
}

void Worker::finish() {
  const int status = close_and_wait();
  if (WIFSIGNALED(status))
    throw std::runtime_error{name_ + " was killed: " + strsignal(WTERMSIG(status))};
  if (status != 0)
    throw std::runtime_error{name_ + " exited with status " + std::to_string(WEXITSTATUS(status))};
}

double Worker::peak_bytes() const { return 1024 * std::stod("0" + status_field(id_, "VmHWM")); }

int Worker::close_and_wait() {
  std::fclose(input_);
  std::fclose(output_);
  int status = 0;
  waitpid(id_, &status, 0);
  id_ = 0;
  return status;
}

void adopt_helpers() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

HelperActivity helper_activity(const std::vector<pid_t>& workers) {
  HelperActivity activity;
  std::ifstream children{"/proc/thread-self/children"};
  if (!children) throw std::runtime_error{"this Linux kernel lacks /proc/thread-self/children"};
  for (pid_t child = 0; children >> child;) {
    if (std::ranges::contains(workers, child)) continue;
    activity.runnable |= status_field(child, "State") == "R";
    clockid_t clock{};
    timespec used{};
    if (clock_getcpuclockid(child, &clock) == 0 && clock_gettime(clock, &used) == 0)
      activity.seconds += used.tv_sec + 1e-9 * used.tv_nsec;
  }
  return activity;
}

double reap_helpers() {
  double bytes = 0;
  for (rusage usage{}; wait4(-1, nullptr, 0, &usage) > 0;) bytes += 1024.0 * usage.ru_maxrss;
  return bytes;
}

}  // namespace bench

#include "jit/client.hpp"

#include "runtime/error.hpp"
#include "runtime/trace.hpp"

#include <fcntl.h>
#include <linux/sockios.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <vector>

namespace falx::jit {
namespace {

/// Libraries preloaded for the user's program, such as a sanitizer's, are not for the compiler.
std::vector<char*> child_environment() {
  std::vector<char*> variables;
  for (char** variable = environ; variable != nullptr && *variable != nullptr; ++variable)
    if (!std::string_view{*variable}.starts_with("LD_PRELOAD=")) variables.push_back(*variable);
  variables.push_back(nullptr);
  return variables;
}

/// Returns an errno value. The child gets the socket and nothing else: no other descriptor, which
/// would hold the user's pipes open, no signal settings, and not the terminal's Ctrl-C.
int spawn_server(pid_t& child, const char* program, int socket) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, server_socket);
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, standard, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&files, server_socket + 1);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  const char* arguments[] = {program, "--serve", protocol_version, nullptr};
  const int error = posix_spawn(&child, program, &files, &attributes,
                                const_cast<char* const*>(arguments), child_environment().data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace

std::optional<Reply> Client::ask(const Request& request) {
  for (;;) {
    const bool fresh = !socket_;
    if (fresh) start();
    if (send(socket_.descriptor(), request))
      if (auto reply = receive_reply(socket_.descriptor())) return reply;
    disconnect();
    // An old process may have died of something else than this request.
    if (fresh) return std::nullopt;
  }
}

std::string Client::compile(const Request& request, std::string_view name,
                            std::string_view target) {
  const trace::Span span{"compile", name};
  auto reply = ask(request);
  if (!reply) {
    fail(sycl::errc::build,
         text("falx-jit crashed or was killed while compiling '", name, "'. If memory did not run ",
              "out, this is a bug in Falx; 'falx-jit --emit ", request.ptx ? "ptx" : "asm",
              " PROGRAM -o DIR' may show more."));
  }
  if (!reply->compiled)
    fail(sycl::errc::build,
         text("cannot compile '", name, "' for ", target, ": ", reply->contents));
  has_compiled_ = true;
  return std::move(reply->contents);
}

bool Client::post(const Request& request) {
  if (!socket_) start();
  int unread = 0;
  if (ioctl(socket_.descriptor(), SIOCOUTQ, &unread) == 0 && unread > 0) return false;
  if (send(socket_.descriptor(), request)) return true;
  disconnect();
  return false;
}

void Client::start() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    fail_to_start(std::strerror(errno));
  const File ours{ends[0]};
  const File theirs{ends[1]};
  pid_t child = 0;
  if (const int error = spawn_server(child, program_.c_str(), theirs.descriptor()))
    fail_to_start(std::strerror(error));

  // The child leaves the work to a child of its own and exits at once. So the program has no
  // zombie when falx-jit ends, and its own calls of wait() never hang on it.
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  if (WIFSIGNALED(status)) fail_to_start(text("it died of signal ", WTERMSIG(status)));
  if (status != 0) fail_to_start(text("it exited with status ", WEXITSTATUS(status)));

  // Were the program's standard output closed, printing would otherwise reach the socket.
  socket_ = File{fcntl(ours.descriptor(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1)};
}

void Client::fail_to_start(const std::string& reason) const {
  fail(
      sycl::errc::build,
      text(
          "cannot start the kernel compiler '", program_.native(), "': ", reason,
          ". It must come from the same install as libfalx; run it by hand to see what it lacks."));
}

}  // namespace falx::jit

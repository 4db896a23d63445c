// What a program and `falx-jit --serve` say to each other over their socket.
#pragma once

#include "codegen/cpu/host_abi.hpp"

#include <optional>
#include <string>

namespace falx::jit {

/// The descriptor on which falx-jit finds the socket.
inline constexpr int server_socket = 3;

/// The argument of --serve. It changes with the messages, so that parts of two installs refuse
/// each other.
inline constexpr char protocol_version[] = "1";

struct Request {
  cpu::Variant variant;
  /// Nobody waits: falx-jit only writes the cache entry, and at low priority from then on.
  bool background = false;
  std::string cache_entry;  ///< Where to store the library; empty for nowhere.
  std::string image;
};

struct Reply {
  bool compiled = false;
  std::string contents;  ///< A shared library, or why there is none.
};

// These fail when the other side has gone, and never raise SIGPIPE.
bool send(int socket, const Request& request);
bool send(int socket, const Reply& reply);
std::optional<Request> receive_request(int socket);
std::optional<Reply> receive_reply(int socket);

}  // namespace falx::jit

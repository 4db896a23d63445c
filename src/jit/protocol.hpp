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
inline constexpr char protocol_version[] = "2";

/// Asks for another image of a kernel, from which any backend then works as usual.
struct Derivation {
  std::string functions;  ///< The images of all SYCL_EXTERNAL functions that it reaches, in a row.
  std::string constants;  ///< The end of the closure, to be compiled in; may be empty.
  bool with_spirv = false;
};

struct Request {
  cpu::Variant variant;
  /// Nobody waits: falx-jit only writes the cache entry, and at low priority from then on.
  bool background = false;
  std::string cache_entry;  ///< Where to store the result; empty for nowhere.
  std::string image;
  std::optional<Derivation> derivation{};  ///< In place of machine code for `variant`.
};

struct Reply {
  bool compiled = false;
  std::string contents;  ///< A shared library or an image, or why there is none.
};

// These fail when the other side has gone, and never raise SIGPIPE.
bool send(int socket, const Request& request);
bool send(int socket, const Reply& reply);
std::optional<Request> receive_request(int socket);
std::optional<Reply> receive_reply(int socket);

}  // namespace falx::jit

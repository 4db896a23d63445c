#include "jit/protocol.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace falx::jit {
namespace {

/// Moves all the bytes through `call`, which is send or recv.
template <typename Byte, typename Call>
bool transfer(Call call, int socket, Byte* bytes, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const auto moved = TEMP_FAILURE_RETRY(call(socket, bytes + done, size - done, MSG_NOSIGNAL));
    if (moved <= 0) return false;
    done += moved;
  }
  return true;
}

// Both sides run on one machine, so a value is sent as its bytes; a string follows its length.

template <typename Plain>
bool put(int socket, const Plain& value) {
  return transfer(::send, socket, reinterpret_cast<const char*>(&value), sizeof value);
}

bool put(int socket, const std::string& bytes) {
  return put(socket, bytes.size()) && transfer(::send, socket, bytes.data(), bytes.size());
}

template <typename Plain>
bool get(int socket, Plain& value) {
  return transfer(::recv, socket, reinterpret_cast<char*>(&value), sizeof value);
}

bool get(int socket, std::string& bytes) {
  std::size_t size = 0;
  if (!get(socket, size) || size > UINT32_MAX) return false;
  bytes.resize(size);
  return transfer(::recv, socket, bytes.data(), size);
}

bool put(int socket, const std::optional<Derivation>& wanted) {
  if (!put(socket, wanted.has_value())) return false;
  return !wanted || (put(socket, wanted->functions) && put(socket, wanted->constants) &&
                     put(socket, wanted->with_spirv));
}

bool get(int socket, std::optional<Derivation>& wanted) {
  bool is_there = false;
  if (!get(socket, is_there)) return false;
  if (!is_there) return true;
  Derivation& read = wanted.emplace();
  return get(socket, read.functions) && get(socket, read.constants) && get(socket, read.with_spirv);
}

}  // namespace

bool send(int socket, const Request& request) {
  return put(socket, request.variant) && put(socket, request.background) &&
         put(socket, request.cache_entry) && put(socket, request.image) &&
         put(socket, request.derivation);
}

std::optional<Request> receive_request(int socket) {
  Request request;
  if (get(socket, request.variant) && get(socket, request.background) &&
      get(socket, request.cache_entry) && get(socket, request.image) &&
      get(socket, request.derivation))
    return request;
  return std::nullopt;
}

bool send(int socket, const Reply& reply) {
  return put(socket, reply.compiled) && put(socket, reply.contents);
}

std::optional<Reply> receive_reply(int socket) {
  Reply reply;
  if (get(socket, reply.compiled) && get(socket, reply.contents)) return reply;
  return std::nullopt;
}

}  // namespace falx::jit

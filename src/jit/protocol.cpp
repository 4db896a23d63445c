#include "jit/protocol.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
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

// Both sides run on one machine, so plain data is sent as its bytes. A list follows its length.

template <typename T>
concept Optional = requires(T value) { value.has_value(); };
template <typename T>
concept Plain = std::is_trivially_copyable_v<T> && !Optional<T>;

template <typename T>
bool put(int socket, const T& value) {
  const auto put_part = [socket](const auto& part) { return put(socket, part); };
  if constexpr (Plain<T>)
    return transfer(::send, socket, reinterpret_cast<const char*>(&value), sizeof value);
  else if constexpr (Optional<T>)
    return put_part(value.has_value()) && (!value || put_part(*value));
  else if constexpr (std::is_same_v<T, std::string>)
    return put_part(value.size()) && transfer(::send, socket, value.data(), value.size());
  else if constexpr (std::ranges::range<T>)
    return put_part(value.size()) && std::ranges::all_of(value, put_part);
  else
    return std::apply([&](const auto&... parts) { return (put_part(parts) && ...); },
                      value.parts());
}

template <typename T>
bool get(int socket, T& value) {
  const auto get_part = [socket](auto& part) { return get(socket, part); };
  if constexpr (std::is_same_v<T, bool>) {
    char byte = 0;
    const bool arrived = get_part(byte);
    value = byte != 0;
    return arrived;
  } else if constexpr (Plain<T>) {
    return transfer(::recv, socket, reinterpret_cast<char*>(&value), sizeof value);
  } else if constexpr (Optional<T>) {
    bool is_there = false;
    return get_part(is_there) && (!is_there || get_part(value.emplace()));
  } else if constexpr (std::ranges::range<T>) {
    std::size_t size = 0;
    if (!get_part(size) || size > UINT32_MAX / sizeof value.front()) return false;
    // A length is believed only as far as its elements arrive.
    constexpr std::size_t piece = 1 << 16;
    while (value.size() < size) {
      if constexpr (std::is_same_v<T, std::string>) {
        const std::size_t done = value.size();
        value.resize(std::min(size, done + piece));
        if (!transfer(::recv, socket, &value[done], value.size() - done)) return false;
      } else if (!get_part(value.emplace_back())) {
        return false;
      }
    }
    return true;
  } else {
    return std::apply([&](auto&... parts) { return (get_part(parts) && ...); }, value.parts());
  }
}

template <typename Message>
std::optional<Message> receive(int socket) {
  Message message;
  if (!get(socket, message)) return std::nullopt;
  return message;
}

}  // namespace

bool send(int socket, const Request& request) { return put(socket, request); }
bool send(int socket, const Reply& reply) { return put(socket, reply); }
std::optional<Request> receive_request(int socket) { return receive<Request>(socket); }
std::optional<Reply> receive_reply(int socket) { return receive<Reply>(socket); }

}  // namespace falx::jit

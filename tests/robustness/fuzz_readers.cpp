// Gives one of Falx's readers any bytes. FALX_TEST_READER names it.
#include "jit/cache_entry.hpp"
#include "jit/image_reader.hpp"
#include "jit/protocol.hpp"
#include "runtime/error.hpp"
#include "runtime/settings.hpp"

#include <sys/socket.h>

#include <cstdlib>
#include <fstream>
#include <map>

namespace {

using namespace falx;

void require(bool holds) {
  if (!holds) std::abort();
}

void read_image(std::string_view bytes) {
  auto image = jit::Image::read(bytes);
  if (!image) return llvm::consumeError(image.takeError());
  const KernelImage& header = image->header();
  for (const auto part : {header.name, header.bitcode, header.spirv, header.spirv_error})
    require(header.read(part) == bytes.substr(part.offset, part.size));
  jit::group_for(header, {2, 2, 2});
}

/// The input is both an entry's contents, and what has become of its file and of the tally.
void read_cache(std::string_view bytes) {
  const std::filesystem::path entry = jit::private_folder("cache", "host") / "entry";
  jit::write_entry("cache/host.size", bytes);
  jit::store_entry(entry, bytes);
  require(jit::read_entry(entry) == bytes);
  std::fstream{entry}.seekp(static_cast<std::streamoff>(bytes.size() / 2)) << bytes;
  const std::string after = jit::read_entry(entry);
  require(after.empty() || after == bytes);
}

template <typename Receive>
auto receive(std::string_view bytes, Receive from) {
  int ends[2];
  require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
  const jit::File reader{ends[0]};
  require(jit::File{ends[1]}.write(bytes));
  return from(reader.descriptor());
}

void read_messages(std::string_view bytes) {
  if (const auto request = receive(bytes, jit::receive_request))
    require(bytes.contains(request->image));
  if (const auto reply = receive(bytes, jit::receive_reply))
    require(bytes.contains(reply->contents));
}

/// The first byte chooses the variable.
void read_setting(std::string_view bytes) {
  constexpr const char* names[] = {
      "FALX_BACKEND",     "FALX_THREADS",       "FALX_DEVICE",
      "FALX_DEVICE_TYPE", "FALX_OPENCL_MEMORY", "FALX_OPENCL_SHARED_CONTEXT",
      "FALX_CACHE_DIR",   "FALX_HOST_ISA",      "FALX_HOST_EXECUTOR",
      "FALX_EXPLAIN",     "FALX_DEBUG",         "FALX_TRACE"};
  if (bytes.empty()) return;
  const char* name = names[static_cast<unsigned char>(bytes[0]) % std::size(names)];
  std::string assignment = text(name, '=', bytes.substr(1));
  putenv(assignment.data());
  try {
    require(read_settings().threads <= 4096);
  } catch (const sycl::exception& error) {
    require(std::string_view{error.what()}.contains(name));
  }
  unsetenv(name);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const auto reader = std::map<std::string_view, void (*)(std::string_view)>{
      {"image", read_image},
      {"cache", read_cache},
      {"messages", read_messages},
      {"settings", read_setting}}.at(std::getenv("FALX_TEST_READER"));
  reader({data, size});
  return 0;
}

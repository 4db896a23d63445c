// What a program and `falx-jit --serve` say to each other over their socket.
#pragma once

#include "codegen/cpu/host_abi.hpp"
#include "codegen/opencl_c/signature.hpp"
#include "codegen/ptx/device_abi.hpp"
#include "codegen/spirv/dialect.hpp"

#include <falx/kernel_image.hpp>

#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace falx::jit {

/// The descriptor on which falx-jit finds the socket.
inline constexpr int server_socket = 3;

/// The argument of --serve. It changes with the messages, so that parts of two installs refuse
/// each other.
inline constexpr char protocol_version[] = "5";

// A message that is not plain data lists its members in `parts`.

struct OpenClSource {
  std::string text;
  std::vector<std::string> options;

  auto parts(this auto& self) { return std::tie(self.text, self.options); }
};

/// The files of one OpenCL C program.
struct OpenClProgram {
  std::vector<OpenClSource> sources;
  std::string directory;     ///< Where relative paths start.
  std::string cache_folder;  ///< Empty for none.
  bool checks_only = false;  ///< Each file is compiled, and nothing is made of it.

  auto parts(this auto& self) {
    return std::tie(self.sources, self.directory, self.cache_folder, self.checks_only);
  }
};

/// Asks for another image of a kernel, from which any backend then works as usual.
struct Derivation {
  struct Shape {
    KernelKind kind;
    std::uint32_t dimensions;
  };

  std::string functions{};       ///< The images of all SYCL_EXTERNAL functions that it reaches.
  std::string constants{};       ///< The end of the closure, to be compiled in; may be empty.
  std::optional<Shape> shape{};  ///< For a kernel of OpenCL C, which may take any.
  std::optional<spirv::Dialect> spirv{};  ///< Empty for an image without SPIR-V.

  auto parts(this auto& self) {
    return std::tie(self.functions, self.constants, self.shape, self.spirv);
  }
};

struct Request {
  cpu::Variant variant{};
  /// Nobody waits: falx-jit only writes the cache entry, and at low priority from then on.
  bool background = false;
  std::string cache_entry{};               ///< Where to store the result; empty for nowhere.
  std::string image{};                     ///< Empty to ask for the kernels of `opencl_c`.
  std::optional<Derivation> derivation{};  ///< In place of machine code for `variant`.
  OpenClProgram opencl_c{};                ///< For a derivation, what else the kernel calls.
  std::optional<ptx::Variant> ptx{};       ///< Asks for a ptx::CodeFacts and PTX instead.

  auto parts(this auto& self) {
    return std::tie(self.variant, self.background, self.cache_entry, self.image, self.derivation,
                    self.opencl_c, self.ptx);
  }
};

struct OpenClKernel {
  std::string image;  ///< It runs only once it is derived with a shape.
  std::vector<opencl_c::Parameter> parameters;
  opencl_c::GroupUse groups;

  auto parts(this auto& self) { return std::tie(self.image, self.parameters, self.groups); }
};

struct Reply {
  bool compiled = false;
  std::string contents{};  ///< A shared library, an image or Clang's warnings; or why it failed.
  std::vector<OpenClKernel> kernels{};

  auto parts(this auto& self) { return std::tie(self.compiled, self.contents, self.kernels); }
};

// These fail when the other side has gone, and never raise SIGPIPE.
bool send(int socket, const Request& request);
bool send(int socket, const Reply& reply);
std::optional<Request> receive_request(int socket);
std::optional<Reply> receive_reply(int socket);

}  // namespace falx::jit

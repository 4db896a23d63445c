#include "spirv_helper.hpp"

#include "codegen/spirv/compile.hpp"
#include "codegen/spirv/target.hpp"
#include "jit/files.hpp"
#include "jit/protocol.hpp"

#include <llvm/Support/Errno.h>

#include <sys/socket.h>
#include <sys/wait.h>

namespace falx::plugin {
namespace {

llvm::Expected<std::string> compile(const std::string& image) {
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  auto kernel = codegen::load_kernel(*reinterpret_cast<const KernelImage*>(image.data()), context);
  if (!kernel) return kernel.takeError();
  return spirv::compile(*kernel);
}

[[noreturn]] void serve(int socket) {
  // Registers the backend once for all forks. Each of them would report a failure.
  llvm::consumeError(spirv::create_target().takeError());
  while (const auto request = jit::receive_request(socket)) {
    jit::Reply reply;
    if (auto error = compile(request->image).moveInto(reply.contents))
      reply.contents = llvm::toString(std::move(error));
    else
      reply.compiled = true;
    send(socket, reply);
  }
  _exit(0);
}

class Helper {
public:
  Helper() {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return;
    socket_ = jit::File{ends[0]};
    const jit::File theirs{ends[1]};
    process_ = fork();
    if (process_ != 0) return;
    socket_ = jit::File{};
    serve(theirs.descriptor());
  }
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper() {
    socket_ = jit::File{};
    if (process_ > 0) llvm::sys::RetryAfterSignal(-1, waitpid, process_, nullptr, 0);
  }

  /// Nothing if the helper could not start, or has died.
  std::optional<jit::Reply> ask(const codegen::ImageContents& contents) const {
    jit::Request request;
    request.image = serialize(contents);
    if (!send(socket_.descriptor(), request)) return std::nullopt;
    return jit::receive_reply(socket_.descriptor());
  }

private:
  jit::File socket_;
  pid_t process_ = -1;
};

const Helper& helper() {
  static const Helper only;
  return only;
}

}  // namespace

void start_spirv_helper() { helper(); }

void add_spirv_through_helper(codegen::ImageContents& contents) {
  auto reply = helper().ask(contents);
  if (!reply)
    llvm::reportFatalUsageError(
        "the process that makes SPIR-V did not start, or died. "
        "The system may be short of memory; compile again.");
  (reply->compiled ? contents.spirv : contents.spirv_error) = std::move(reply->contents);
}

}  // namespace falx::plugin

#include "jit/server.hpp"

#include "codegen/cpu/compile.hpp"
#include "codegen/ptx/compile.hpp"
#include "jit/cache_entry.hpp"
#include "jit/derive.hpp"
#include "jit/image_reader.hpp"
#include "jit/link.hpp"
#include "jit/opencl_c.hpp"
#include "jit/protocol.hpp"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/ErrorHandling.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <thread>

namespace falx::jit {
namespace {

constexpr int background_niceness = 10;  // A tenth of a busy core.
constexpr std::chrono::minutes time_to_finish_alone{1};

bool client_has_gone(int wait_milliseconds) {
  pollfd socket{server_socket, POLLRDHUP, 0};
  return TEMP_FAILURE_RETRY(poll(&socket, 1, wait_milliseconds)) != 0;
}

/// Nobody else would stop a compilation that does not end.
void limit_time_alone() {
  client_has_gone(-1);
  std::this_thread::sleep_for(time_to_finish_alone);
  std::_Exit(EXIT_FAILURE);
}

/// Standard error leads nowhere, so LLVM's last words go to the client.
void report_and_exit(void*, const char* reason, bool) {
  send(server_socket, Reply{false, std::string{"LLVM failed, which is a bug in Falx: "} + reason});
  std::_Exit(EXIT_FAILURE);
}

void stop_at_error(const llvm::DiagnosticInfo* diagnostic, void*) {
  if (diagnostic->getSeverity() != llvm::DS_Error) return;
  std::string message;
  llvm::raw_string_ostream stream{message};
  llvm::DiagnosticPrinterRawOStream printer{stream};
  diagnostic->print(printer);
  llvm::report_fatal_error(llvm::Twine{message});
}

llvm::Expected<std::string> compile(const Request& request, llvm::LLVMContext& context) {
  auto image = Image::read(request.image);
  if (!image) return image.takeError();
  auto kernel = codegen::load_kernel(image->header(), context);
  if (!kernel) return kernel.takeError();
  if (request.derivation) return derive(*kernel, *request.derivation, request.opencl_c);
  if (request.ptx) {
    auto code = ptx::compile(*kernel, *request.ptx);
    if (!code) return code.takeError();
    return std::string{reinterpret_cast<const char*>(&code->facts), sizeof code->facts} +
           code->text;
  }
  auto object = cpu::compile(*kernel, request.variant, cpu::Output::object);
  if (!object) return object.takeError();
  return link_library(*object);
}

llvm::Expected<Reply> reply_to(const Request& request) {
  llvm::LLVMContext context;
  context.setDiagnosticHandlerCallBack(stop_at_error);
  if (request.image.empty()) return compile_kernels(request.opencl_c, context);
  Reply reply{true};
  if (auto error = compile(request, context).moveInto(reply.contents)) return error;
  return reply;
}

void answer(const Request& request) {
  if (request.background) setpriority(PRIO_PROCESS, 0, background_niceness);
  Reply reply;
  if (auto error = fulfil(request).moveInto(reply)) reply.contents = toString(std::move(error));
  if (!request.background) send(server_socket, reply);
}

}  // namespace

llvm::Expected<Reply> fulfil(const Request& request) {
  if (request.cache_entry.empty()) return reply_to(request);
  // The ranks of one job all ask for the same at the same time.
  const File claim = claim_entry(request.cache_entry);
  if (std::string made = read_entry(request.cache_entry); !made.empty())
    return Reply{true, std::move(made)};
  auto reply = reply_to(request);
  if (reply && reply->compiled) store_entry(request.cache_entry, reply->contents);
  return reply;
}

int serve() {
  // The program's folder must not stay busy after the program has ended.
  if (chdir("/") != 0) return EXIT_FAILURE;
  const pid_t child = fork();
  if (child != 0) return child > 0 ? EXIT_SUCCESS : EXIT_FAILURE;

  llvm::install_fatal_error_handler(report_and_exit);
  std::thread{limit_time_alone}.detach();
  while (const auto request = receive_request(server_socket)) {
    answer(*request);
    if (client_has_gone(0)) break;
  }
  return EXIT_SUCCESS;
}

}  // namespace falx::jit

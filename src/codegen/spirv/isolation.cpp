#include "codegen/spirv/isolation.hpp"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/FileSystem.h>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace falx::spirv {
namespace {

// A reply ends with one of these, so that one that was cut short is told apart.
constexpr StringLiteral result_mark = "\nfalx-result";
constexpr StringLiteral error_mark = "\nfalx-error";

[[noreturn]] void reply(int pipe, const Twine& words, StringRef mark) {
  raw_fd_ostream stream{pipe, false};
  stream << words << mark;
  stream.flush();
  _exit(0);
}

[[noreturn]] void reply_with_failure(void* pipe, const char* reason,
                                     bool /*wants_report*/ = false) {
  reply(*static_cast<int*>(pipe), Twine{"LLVM failed while making SPIR-V: "} + reason, error_mark);
}

void reply_if_error(const DiagnosticInfo* diagnostic, void* pipe) {
  if (diagnostic->getSeverity() != DS_Error) return;
  std::string reason;
  raw_string_ostream stream{reason};
  DiagnosticPrinterRawOStream printer{stream};
  diagnostic->print(printer);
  reply_with_failure(pipe, reason.c_str());
}

/// No handler of the parent's may run here: Clang's would delete its output and report a crash.
[[noreturn]] void serve(int pipe, LLVMContext& context,
                        function_ref<Expected<std::string>()> work) {
  remove_fatal_error_handler();
  install_fatal_error_handler(reply_with_failure, &pipe);
  context.setDiagnosticHandler(std::make_unique<DiagnosticHandler>());
  context.setDiagnosticHandlerCallBack(reply_if_error, &pipe);
  CrashRecoveryContext::Enable();
  CrashRecoveryContext{}.RunSafely([&] {
    Expected<std::string> result = work();
    if (result) reply(pipe, *result, result_mark);
    reply(pipe, toString(result.takeError()), error_mark);
  });
  reply_with_failure(&pipe, "it crashed");
}

}  // namespace

Expected<std::string> run_isolated(LLVMContext& context,
                                   function_ref<Expected<std::string>()> work) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return errorCodeToError(errnoAsErrorCode());
  const pid_t child = fork();
  if (child == 0) {
    close(ends[0]);
    serve(ends[1], context, work);
  }
  const std::error_code fork_problem = errnoAsErrorCode();
  close(ends[1]);
  SmallString<0> received;
  Error read_problem = sys::fs::readNativeFileToEOF(ends[0], received);
  close(ends[0]);
  if (child > 0) sys::RetryAfterSignal(-1, waitpid, child, nullptr, 0);
  if (read_problem) return read_problem;
  if (child < 0) return createStringError("cannot start a process: " + fork_problem.message());

  StringRef words = received;
  if (words.consume_back(result_mark)) return words.str();
  return createStringError(words.consume_back(error_mark) ? words
                                                          : "LLVM died while making SPIR-V");
}

}  // namespace falx::spirv

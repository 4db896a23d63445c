#include "codegen/spirv/compile.hpp"

#include "codegen/passes/prepare.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/target.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/ErrorHandling.h>

#include <mutex>

using namespace llvm;

namespace falx::spirv {

codegen::Pipeline pipeline() {
  codegen::Pipeline passes = {{"spirv-prefer-native-math", prefer_native_math}};
  append_range(passes, codegen::preparation_pipeline());
  const codegen::Pipeline lowering = {
      {"spirv-bind-arguments", bind_arguments},
      {"spirv-optimize", optimize},
      {"spirv-add-lockstep-entry", add_lockstep_entry},
      {"spirv-flatten-globals", flatten_globals},
      {"spirv-expand-memory-intrinsics", expand_memory_intrinsics},
      {"spirv-split-aggregates", split_aggregates},
      {"spirv-split-vectors", split_vectors},
      {"spirv-expand-atomics", expand_atomics},
      {"spirv-expand-intrinsics", expand_intrinsics},
      {"spirv-split-aggregates", split_aggregates},
      {"spirv-flatten-memory", flatten_memory},
      {"spirv-simplify-control-flow", simplify_control_flow},
      {"spirv-legalize-integers", legalize_integers},
      {"spirv-assign-address-spaces", assign_address_spaces},
      {"spirv-map-atomics", map_atomics},
      {"spirv-map-builtins", map_builtins},
      {"spirv-map-math", map_math},
      {"spirv-finalize", finalize},
  };
  append_range(passes, lowering);
  return passes;
}

namespace {

/// Works on a copy in `context`, so that a crash spoils nothing of the caller's.
Expected<std::string> compile_copy(const codegen::Kernel& original, LLVMContext& context) {
  std::string bitcode;
  raw_string_ostream stream{bitcode};
  WriteBitcodeToFile(*original.module, stream);
  auto module = parseBitcodeFile({bitcode, original.name}, context);
  if (!module) return module.takeError();
  codegen::Kernel kernel{std::move(*module), original.table, original.name};

  if (auto error = run_pipeline(pipeline(), kernel)) return error;
  return emit(*kernel.module);
}

void record_diagnostic(const DiagnosticInfo* diagnostic, void* problem) {
  if (diagnostic->getSeverity() != DS_Error) return;
  raw_string_ostream stream{*static_cast<std::string*>(problem)};
  DiagnosticPrinterRawOStream printer{stream};
  diagnostic->print(printer);
}

void leave_on_fatal_error(void* problem, const char* reason, bool /*wants_report*/) {
  *static_cast<std::string*>(problem) = reason;
  if (auto* recovery = CrashRecoveryContext::GetCurrent()) recovery->HandleExit(1);
}

}  // namespace

Expected<std::string> compile(codegen::Kernel& kernel) {
  // LLVM has one handler of fatal errors for the whole process.
  static std::mutex one_at_a_time;
  const std::lock_guard lock{one_at_a_time};
  std::string problem;
  remove_fatal_error_handler();
  const ScopedFatalErrorHandler handler{leave_on_fatal_error, &problem};
  auto context = std::make_unique<LLVMContext>();
  context->setDiagnosticHandlerCallBack(record_diagnostic, &problem);

  std::string words;
  CrashRecoveryContext::Enable();
  const bool survived = CrashRecoveryContext{}.RunSafely([&] {
    if (auto error = compile_copy(kernel, *context).moveInto(words))
      problem = toString(std::move(error));
  });
  if (!survived) {
    BuryPointer(std::move(context));
    return createStringError("LLVM failed while making SPIR-V: " +
                             (problem.empty() ? "it crashed" : problem));
  }
  if (!problem.empty()) return createStringError(problem);
  return words;
}

}  // namespace falx::spirv

#include "report.hpp"

#include "codegen/passes/check_rules.hpp"
#include "codegen/passes/prepare.hpp"
#include "codegen/source_lines.hpp"
#include "user_code.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/Support/FormatVariadic.h>

namespace falx::plugin {
namespace {

using llvm::DILocation;

/// Allocas and phis have no location, so they borrow that of a user.
const DILocation* location_of(const llvm::Instruction& instruction) {
  if (instruction.getDebugLoc()) return instruction.getDebugLoc();
  for (const llvm::User* user : instruction.users())
    if (const auto& location = llvm::cast<llvm::Instruction>(user)->getDebugLoc()) return location;
  return nullptr;
}

llvm::StringRef function_at(const DILocation& location) {
  return location.getScope()->getSubprogram()->getName();
}

/// The inlined calls that lead to one instruction.
struct Trace {
  std::vector<const DILocation*> user_frames;  ///< Innermost first.
  llvm::StringRef library_function;            ///< What the innermost of them calls, if anything.

  explicit Trace(const llvm::Instruction& instruction) {
    for (const DILocation* at = location_of(instruction); at; at = at->getInlinedAt()) {
      if (!codegen::is_library_code(*at->getScope()))
        user_frames.push_back(at);
      else if (user_frames.empty())
        library_function = function_at(*at);
    }
  }

  std::string describe() const {
    std::string text;
    if (!library_function.empty()) text += "\n  inside '" + library_function.str() + "'";
    for (const auto [callee, caller] : llvm::zip(user_frames, llvm::drop_begin(user_frames)))
      text += llvm::formatv("\n  in '{0}', called from {1}:{2}", function_at(*callee),
                            caller->getFilename(), caller->getLine());
    return text;
  }
};

void diagnose(const llvm::Function& function, const llvm::Twine& message,
              const llvm::DiagnosticLocation& location) {
  function.getContext().diagnose(llvm::DiagnosticInfoUnsupported{function, message, location});
}

/// Line 0 marks code that was merged from several lines.
llvm::DiagnosticLocation place_of(const DILocation& frame) {
  if (frame.getLine() == 0) return frame.getScope()->getSubprogram();
  return llvm::DebugLoc{&frame};
}

}  // namespace

void report_error(const llvm::Function& function, const llvm::Twine& message) {
  diagnose(function, message, function.getSubprogram());
}

void report_warning(const llvm::Function& function, const llvm::Twine& message) {
  function.getContext().diagnose(llvm::DiagnosticInfoUnsupported{
      function, message, function.getSubprogram(), llvm::DS_Warning});
}

void report_refusal(llvm::Function& entry, std::unique_ptr<llvm::Module> outlined,
                    llvm::Error failure) {
  const std::string reason = llvm::toString(std::move(failure));

  codegen::Kernel kernel{std::move(outlined), {}, kernel_name(entry)};
  llvm::consumeError(run_pipeline(preparation_pipeline(codegen::DebugInfo::keep), kernel));

  const std::string context = "\n  in the kernel '" + kernel.name + "'";
  // One construct, such as a throw, breaks several rules; the first says it best.
  llvm::DenseSet<std::pair<const llvm::DIFile*, unsigned>> reported_lines;
  for (const auto& [instruction, message] : find_violations(kernel)) {
    const Trace trace{*instruction};
    if (trace.user_frames.empty()) continue;
    const DILocation& frame = *trace.user_frames.front();
    if (!reported_lines.insert({frame.getFile(), frame.getLine()}).second) continue;
    diagnose(entry, llvm::Twine{message} + trace.describe() + context, place_of(frame));
  }
  if (reported_lines.empty()) report_error(*place_of_kernel(&entry), reason + context);
}

}  // namespace falx::plugin

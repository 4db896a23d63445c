#include "device_run.hpp"

#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Serialization/ASTReader.h>

namespace falx::plugin {
namespace {

constexpr llvm::StringLiteral device_macro = "__SYCL_DEVICE_ONLY__";
constexpr llvm::StringLiteral reminder_macro = "__FALX_HEADER_TESTS_DEVICE_ONLY";

bool has_read_device_macro(clang::Preprocessor& preprocessor) {
  // Clang enters a name in this table when it first reads it outside a skipped branch.
  const clang::IdentifierTable& names = preprocessor.getIdentifierTable();
  const auto found = names.find(device_macro);
  return (found != names.end() && !found->second->hadMacroDefinition()) ||
         preprocessor.isMacroDefined(reminder_macro);
}

/// A precompiled header holds the host's branches, so its source is included instead.
void replace_precompiled_header(clang::CompilerInstance& host,
                                clang::PreprocessorOptions& options) {
  if (options.ImplicitPCHInclude.empty()) return;
  options.Includes.insert(options.Includes.begin(),
                          clang::ASTReader::getOriginalSourceFile(
                              std::exchange(options.ImplicitPCHInclude, {}), host.getFileManager(),
                              host.getPCHContainerReader(), host.getDiagnostics()));
}

std::shared_ptr<clang::CompilerInvocation> invocation_for_device(clang::CompilerInstance& host,
                                                                 llvm::StringRef preprocessed) {
  auto invocation = std::make_shared<clang::CompilerInvocation>(host.getInvocation());
  invocation->getPreprocessorOpts().addMacroDef(device_macro);
  replace_precompiled_header(host, invocation->getPreprocessorOpts());

  // The standard input cannot be read twice.
  const clang::SourceManager& sources = host.getSourceManager();
  const llvm::MemoryBufferRef own = sources.getBufferOrFake(sources.getMainFileID());
  clang::FrontendInputFile& input = invocation->getFrontendOpts().Inputs.front();
  if (!preprocessed.empty() || (input.isFile() && input.getFile() == "-")) {
    input = {own.getBufferIdentifier(), input.getKind()};
    invocation->getPreprocessorOpts().addRemappedFile(
        input.getFile(), llvm::MemoryBuffer::getMemBuffer(
                             preprocessed.empty() ? own.getBuffer() : preprocessed, input.getFile())
                             .release());
  }

  // It writes no file, and repeats no warning.
  invocation->getDependencyOutputOpts() = {};
  clang::DiagnosticOptions& diagnostics = invocation->getDiagnosticOpts();
  diagnostics.IgnoreWarnings = true;
  diagnostics.DiagnosticLogFile = diagnostics.DiagnosticSerializationFile = "";
  clang::CodeGenOptions& code = invocation->getCodeGenOpts();
  code.DisableLLVMPasses = true;
  code.OptRecordFile.clear();
  invocation->getFrontendOpts().DisableFree = code.DisableFree = false;
  return invocation;
}

/// Tells the host's dependency file of each file as if `__has_include` had found it.
class DependencyRelay final : public clang::DependencyCollector {
public:
  explicit DependencyRelay(clang::CompilerInstance& host) : host_{host} {}

  bool sawDependency(llvm::StringRef path, bool, bool is_system, bool, bool) override {
    const auto file = host_.getFileManager().getOptionalFileRef(path);
    if (auto* listeners = host_.getPreprocessor().getPPCallbacks(); listeners && file)
      listeners->HasInclude({}, path, false, file,
                            is_system ? clang::SrcMgr::C_System : clang::SrcMgr::C_User);
    return false;
  }

private:
  clang::CompilerInstance& host_;
};

}  // namespace

bool tests_device_macro(clang::Preprocessor& preprocessor) {
  return has_read_device_macro(preprocessor) &&
         preprocessor.isMacroDefined("SYCL_IMPLEMENTATION_FALX");
}

void remember_test_of_device_macro(clang::Preprocessor& preprocessor) {
  if (!has_read_device_macro(preprocessor)) return;
  const clang::SourceManager& sources = preprocessor.getSourceManager();
  preprocessor.appendDefMacroDirective(
      preprocessor.getIdentifierInfo(reminder_macro),
      preprocessor.AllocateMacroInfo(sources.getLocForStartOfFile(sources.getMainFileID())));
}

bool is_device_run(const clang::CompilerInstance& compiler) {
  return llvm::is_contained(llvm::make_first_range(compiler.getPreprocessorOpts().Macros),
                            device_macro);
}

bool run_for_device(clang::CompilerInstance& host, clang::FrontendAction& action,
                    llvm::StringRef preprocessed) {
  clang::CompilerInstance device{invocation_for_device(host, preprocessed),
                                 host.getPCHContainerOperations()};
  device.setVirtualFileSystem(host.getVirtualFileSystemPtr());
  device.createDiagnostics();
  device.setVerboseOutputStream(llvm::nulls());
  device.addDependencyCollector(std::make_shared<DependencyRelay>(host));
  if (device.ExecuteAction(action)) return true;

  clang::DiagnosticsEngine& diagnostics = host.getDiagnostics();
  diagnostics.Report(diagnostics.getCustomDiagID(
      clang::DiagnosticsEngine::Error,
      "this file tests __SYCL_DEVICE_ONLY__, and has the errors above when that is defined"));
  return false;
}

}  // namespace falx::plugin

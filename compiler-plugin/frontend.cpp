// The plugin's part in Clang's front end. All that later steps need goes into the IR, because with
// -save-temps they run in another process.

#include "attribute_syntax.hpp"
#include "spirv_helper.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

namespace falx::plugin {
namespace {

class FrontendAction final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override {
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    // Errors and kernel names need lines without -g too. These never reach the object file.
    clang::CodeGenOptions& options = compiler.getCodeGenOpts();
    if (options.getDebugInfo() == llvm::codegenoptions::NoDebugInfo)
      options.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
    if (compiler.getLangOpts().CPlusPlus) {
      translate_kernel_attributes(compiler.getPreprocessor());
      start_spirv_helper();
    }
    return std::make_unique<clang::ASTConsumer>();
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): this is how Clang finds a plugin.
const clang::FrontendPluginRegistry::Add<FrontendAction> registration{"falx", "SYCL kernels"};

}  // namespace
}  // namespace falx::plugin

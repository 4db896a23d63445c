// The plugin's part in Clang's front end. All that later steps need goes into the IR, because with
// -save-temps they run in another process.

#include "attribute_names.hpp"
#include "attribute_syntax.hpp"
#include "check_captures.hpp"
#include "second_parse.hpp"
#include "spirv_helper.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

namespace falx::plugin {
namespace {

class Consumer final : public clang::ASTConsumer {
public:
  explicit Consumer(clang::CompilerInstance& compiler) : compiler_{compiler} {}

private:
  void HandleTranslationUnit(clang::ASTContext&) override {
    if (compiler_.hasSema()) check_captures(compiler_.getSema());
    parse_again_if_needed(compiler_);
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) mark_imports(*declaration);
    return true;
  }

  static void mark_imports(clang::Decl& declaration) {
    clang::ASTContext& context = declaration.getASTContext();
    if (context.getSourceManager().isInSystemHeader(declaration.getLocation())) return;
    if (llvm::isa<clang::LinkageSpecDecl, clang::NamespaceDecl>(declaration))
      for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).decls())
        mark_imports(*member);

    auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (!function || !function->isExternC() || !function->isFirstDecl() || function->hasBody())
      return;
    // Falx's headers are no system headers where a build names them with -I.
    if (function->getIdentifier() && function->getName().starts_with("__falx_")) return;
    function->addAttr(clang::AnnotateAttr::CreateImplicit(
        context, (annotation_prefix + import_attribute).str(), nullptr, 0));
  }

  clang::CompilerInstance& compiler_;
};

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
    if (!compiler.getLangOpts().CPlusPlus) return std::make_unique<clang::ASTConsumer>();
    translate_kernel_attributes(compiler.getPreprocessor());
    start_spirv_helper();
    return std::make_unique<Consumer>(compiler);
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): this is how Clang finds a plugin.
const clang::FrontendPluginRegistry::Add<FrontendAction> registration{"falx", "SYCL kernels"};

}  // namespace
}  // namespace falx::plugin

#include "second_parse.hpp"

#include "attribute_names.hpp"
#include "codegen/image_builder.hpp"
#include "device_run.hpp"
#include "kernel_keys.hpp"
#include "preprocessed_output.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/CodeGen/CodeGenAction.h>

namespace falx::plugin {
namespace {

bool generates_code(const clang::CompilerInstance& compiler) {
  using namespace clang::frontend;
  return llvm::is_contained({EmitObj, EmitAssembly, EmitBC, EmitLLVM, EmitLLVMOnly},
                            compiler.getFrontendOpts().ProgramAction);
}

void define_variable(clang::CompilerInstance& compiler, llvm::StringRef name,
                     llvm::StringRef bytes) {
  clang::ASTContext& context = compiler.getASTContext();
  const clang::QualType type = context.getConstantArrayType(
      context.CharTy, llvm::APInt{64, bytes.size()}, nullptr, clang::ArraySizeModifier::Normal, 0);
  auto* variable = clang::VarDecl::Create(context, context.getTranslationUnitDecl(), {}, {},
                                          &context.Idents.get(name), type, nullptr, clang::SC_None);
  variable->setInit(clang::StringLiteral::Create(context, bytes, clang::StringLiteralKind::Ordinary,
                                                 false, type, clang::SourceLocation{}));
  variable->addAttr(clang::NoDebugAttr::CreateImplicit(context));
  compiler.getASTConsumer().HandleTopLevelDecl(clang::DeclGroupRef{variable});
}

}  // namespace

void parse_again_if_needed(clang::CompilerInstance& compiler) {
  if (compiler.getFrontendOpts().ProgramAction == clang::frontend::GeneratePCH)
    remember_test_of_device_macro(compiler.getPreprocessor());
  if (!generates_code(compiler) || compiler.getDiagnostics().hasErrorOccurred()) return;
  if (is_device_run(compiler)) return mark_kernels(compiler.getASTContext());
  const std::string preprocessed = take_device_source();
  if (preprocessed.empty() && !tests_device_macro(compiler.getPreprocessor())) return;

  llvm::LLVMContext context;
  clang::EmitLLVMOnlyAction action{&context};
  if (!run_for_device(compiler, action, preprocessed)) return;
  mark_kernels(compiler.getASTContext());
  define_variable(compiler, device_module_name, codegen::bitcode_of(*action.takeModule()));
}

}  // namespace falx::plugin

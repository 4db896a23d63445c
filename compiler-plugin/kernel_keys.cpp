#include "kernel_keys.hpp"

#include "attribute_names.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>

namespace falx::plugin {
namespace {

clang::UnsignedOrNone number_by_position(clang::ASTContext& context,
                                         const clang::NamedDecl* declaration) {
  const auto* type = llvm::dyn_cast<clang::CXXRecordDecl>(declaration);
  if (!type || !type->isLambda()) return std::nullopt;
  const clang::SourceManager& sources = context.getSourceManager();
  // One use of a macro may make several lambdas.
  const clang::PresumedLoc used = sources.getPresumedLoc(type->getLocation());
  const clang::PresumedLoc spelled =
      sources.getPresumedLoc(sources.getSpellingLoc(type->getLocation()));
  const std::string position = llvm::formatv("{0}:{1}:{2}:{3}", used.getLine(), used.getColumn(),
                                             spelled.getLine(), spelled.getColumn());
  return static_cast<unsigned>(llvm::xxh3_64bits(position) >> 34) + 1;
}

/// Of the lambdas in `type`, except those of libraries such as Falx.
void list_captures(clang::QualType type, std::vector<std::string>& names) {
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!record) return;
  const clang::SourceManager& sources = record->getASTContext().getSourceManager();
  if (record->isLambda() && !sources.isInSystemHeader(record->getLocation()))
    for (const clang::LambdaCapture& capture : record->captures())
      names.push_back(capture.capturesVariable() ? capture.getCapturedVar()->getNameAsString()
                                                 : "this");
  for (const clang::CXXBaseSpecifier& base : record->bases()) list_captures(base.getType(), names);
  for (const clang::FieldDecl* field : record->fields()) list_captures(field->getType(), names);
}

std::string describe_captures(clang::ASTContext& context, clang::QualType body) {
  std::vector<std::string> names;
  list_captures(body, names);
  const std::string size = std::to_string(context.getTypeSizeInChars(body).getQuantity());
  return (names.empty() ? "" : "[" + llvm::join(names, ", ") + "] in ") + size + " bytes";
}

template <typename Declaration>
Declaration* find_member(clang::DeclContext* scope, llvm::StringRef name) {
  if (!scope) return nullptr;
  return scope->lookup(&scope->getParentASTContext().Idents.get(name)).find_first<Declaration>();
}

}  // namespace

void mark_kernels(clang::ASTContext& context) {
  auto* entries = find_member<clang::FunctionTemplateDecl>(
      find_member<clang::NamespaceDecl>(context.getTranslationUnitDecl(), "falx"), "kernel_entry");
  if (!entries) return;
  const std::unique_ptr<clang::MangleContext> mangler{
      clang::ItaniumMangleContext::create(context, context.getDiagnostics(), number_by_position)};
  for (clang::FunctionDecl* entry : entries->specializations()) {
    const auto name_and_body = entry->getTemplateSpecializationArgs()->asArray();
    std::string key;
    llvm::raw_string_ostream stream{key};
    for (const clang::TemplateArgument& type : name_and_body)
      mangler->mangleCanonicalTypeName(type.getAsType(), stream);
    const std::string annotation =
        llvm::formatv("{0}{1}{2} {3}", annotation_prefix, key_attribute, llvm::xxh3_64bits(key),
                      describe_captures(context, name_and_body.back().getAsType()));
    entry->addAttr(clang::AnnotateAttr::CreateImplicit(context, annotation, nullptr, 0));
  }
}

}  // namespace falx::plugin

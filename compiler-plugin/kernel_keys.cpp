#include "kernel_keys.hpp"

#include "attribute_names.hpp"
#include "library_decls.hpp"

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

}  // namespace

void mark_kernels(clang::ASTContext& context) {
  const std::unique_ptr<clang::MangleContext> mangler{
      clang::ItaniumMangleContext::create(context, context.getDiagnostics(), number_by_position)};
  for (const auto& [entry, name, body] : kernel_entries(context)) {
    std::string key;
    llvm::raw_string_ostream stream{key};
    for (const clang::QualType type : {name, body}) mangler->mangleCanonicalTypeName(type, stream);
    const std::string annotation =
        llvm::formatv("{0}{1}{2} {3}", annotation_prefix, key_attribute, llvm::xxh3_64bits(key),
                      describe_captures(context, body));
    entry->addAttr(clang::AnnotateAttr::CreateImplicit(context, annotation, nullptr, 0));
  }
}

}  // namespace falx::plugin

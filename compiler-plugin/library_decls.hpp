// Finds what Falx's headers declare.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>

namespace falx::plugin {

/// `space::name`; null if the file has not included it.
template <typename Declaration>
Declaration* find_declaration(clang::ASTContext& context, llvm::StringRef space,
                              llvm::StringRef name) {
  auto* scope = context.getTranslationUnitDecl()
                    ->lookup(&context.Idents.get(space))
                    .find_first<clang::NamespaceDecl>();
  return scope ? scope->lookup(&context.Idents.get(name)).template find_first<Declaration>()
               : nullptr;
}

struct KernelEntry {
  clang::FunctionDecl* function;
  clang::QualType name;
  clang::QualType body;
};

inline std::vector<KernelEntry> kernel_entries(clang::ASTContext& context) {
  std::vector<KernelEntry> entries;
  if (auto* pattern =
          find_declaration<clang::FunctionTemplateDecl>(context, "falx", "kernel_entry"))
    for (clang::FunctionDecl* entry : pattern->specializations()) {
      const auto arguments = entry->getTemplateSpecializationArgs()->asArray();
      entries.push_back({entry, arguments[0].getAsType(), arguments[1].getAsType()});
    }
  return entries;
}

}  // namespace falx::plugin

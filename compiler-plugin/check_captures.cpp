#include "check_captures.hpp"

#include "library_decls.hpp"

#include <clang/Sema/Lookup.h>

namespace falx::plugin {
namespace {

using clang::CXXRecordDecl;

/// Falx binds these at launch, wherever they are in the closure.
constexpr llvm::StringLiteral device_handles[] = {"falx::AccessorHandle", "falx::LocalHandle",
                                                  "falx::StreamHandle"};

bool has_own_copy_or_destructor(const CXXRecordDecl& record) {
  const auto is_own_copy = [](const clang::CXXConstructorDecl* constructor) {
    return constructor->isCopyConstructor() && constructor->isUserProvided();
  };
  return llvm::any_of(record.ctors(), is_own_copy) ||
         (record.getDestructor() && record.getDestructor()->isUserProvided());
}

bool is_in_namespace(const clang::Decl& declaration, llvm::StringRef name) {
  for (const clang::DeclContext* scope = declaration.getDeclContext(); scope;
       scope = scope->getParent())
    if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope))
      if (space->getName() == name && space->getParent()->isTranslationUnit()) return true;
  return false;
}

class CaptureChecker {
public:
  explicit CaptureChecker(clang::Sema& sema) : sema_{sema} {}

  /// Only the members of a kernel's function object must be device-copyable, not the object.
  void check_function_object(const CXXRecordDecl& object) {
    if (!seen_.insert(&object).second) return;
    const bool is_wrapper = is_in_namespace(object, "falx") || is_in_namespace(object, "sycl");
    if (!is_wrapper && !object.isTriviallyCopyable() && is_declared_copyable(object)) return;
    for (const clang::CXXBaseSpecifier& base : object.bases())
      check_function_object(*base.getType()->getAsCXXRecordDecl());
    for (const clang::FieldDecl* field : object.fields()) {
      const CXXRecordDecl* part = record_of(field->getType());
      if (!part) continue;
      if (is_wrapper || part->isLambda())
        check_function_object(*part);
      else if (!is_copyable(*part))
        sema_.Diag(field->getLocation(), not_copyable_) << field->getType();
    }
    if (!is_wrapper && object.isLambda()) check_references(object);
  }

private:
  static const CXXRecordDecl* record_of(clang::QualType type) {
    return type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  }

  /// A captured reference may lead to USM, and FALX_DEBUG tells if it does not.
  void check_references(const CXXRecordDecl& lambda) {
    for (const clang::LambdaCapture& capture : lambda.captures())
      if (capture.getCaptureKind() == clang::LCK_ByRef &&
          !capture.getCapturedVar()->getType()->isReferenceType())
        sema_.Diag(capture.getLocation(), by_reference_) << capture.getCapturedVar();
  }

  bool is_copyable(const CXXRecordDecl& record) {
    if (record.isTriviallyCopyable() ||
        llvm::is_contained(device_handles, record.getQualifiedNameAsString()) ||
        is_declared_copyable(record))
      return true;
    const auto is_copyable_part = [&](const auto& part) {
      const CXXRecordDecl* inner = record_of(part.getType());
      return !inner || is_copyable(*inner);
    };
    return !has_own_copy_or_destructor(record) && llvm::all_of(record.bases(), is_copyable_part) &&
           llvm::all_of(llvm::make_pointee_range(record.fields()), is_copyable_part);
  }

  /// The value of sycl::is_device_copyable, which programs may specialize.
  bool is_declared_copyable(const CXXRecordDecl& record) {
    clang::ASTContext& context = sema_.getASTContext();
    auto* trait = find_declaration<clang::ClassTemplateDecl>(context, "sycl", "is_device_copyable");
    if (!trait) return false;
    const clang::SourceLocation place = record.getLocation();
    const clang::QualType type = context.getCanonicalTagType(&record);
    clang::TemplateArgumentListInfo arguments{place, place};
    arguments.addArgument(
        {clang::TemplateArgument{type}, context.getTrivialTypeSourceInfo(type, place)});
    const clang::QualType answer =
        sema_.CheckTemplateIdType(clang::ElaboratedTypeKeyword::None, clang::TemplateName{trait},
                                  place, arguments, nullptr, false);
    if (answer.isNull() || !sema_.isCompleteType(place, answer)) return false;
    clang::LookupResult found{sema_, &context.Idents.get("value"), place,
                              clang::Sema::LookupOrdinaryName};
    sema_.LookupQualifiedName(found, answer->getAsCXXRecordDecl());
    auto* value = found.getAsSingle<clang::VarDecl>();
    if (!value) return false;
    const clang::Expr* use =
        sema_.BuildDeclRefExpr(value, value->getType(), clang::VK_LValue, place);
    bool is_true = false;
    return use->EvaluateAsBooleanCondition(is_true, context) && is_true;
  }

  clang::Sema& sema_;
  llvm::SmallPtrSet<const CXXRecordDecl*, 16> seen_;
  unsigned by_reference_ = sema_.getDiagnostics().getCustomDiagID(
      clang::DiagnosticsEngine::Error,
      "a kernel cannot capture %0 by reference, since it is a variable of the host; capture by "
      "value, with [=]");
  unsigned not_copyable_ = sema_.getDiagnostics().getCustomDiagID(
      clang::DiagnosticsEngine::Error,
      "a kernel cannot capture an object of type %0, which is not device-copyable; capture a USM "
      "pointer or an accessor, or specialize sycl::is_device_copyable if a copy of its bytes is "
      "valid");
};

}  // namespace

void check_captures(clang::Sema& sema) {
  if (sema.getDiagnostics().hasErrorOccurred()) return;
  CaptureChecker checker{sema};
  for (const KernelEntry& entry : kernel_entries(sema.getASTContext()))
    checker.check_function_object(*entry.body->getAsCXXRecordDecl());
}

}  // namespace falx::plugin

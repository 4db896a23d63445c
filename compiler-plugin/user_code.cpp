#include "user_code.hpp"

#include "codegen/source_lines.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/Support/Path.h>

namespace falx::plugin {
namespace {

using Functions = llvm::SetVector<const llvm::Function*, std::vector<const llvm::Function*>>;

void collect(const llvm::Function& function, Functions& found) {
  if (function.isDeclaration() || !found.insert(&function) || is_users(function)) return;
  for (const llvm::Instruction& instruction : llvm::instructions(function))
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
      if (call->getCalledFunction()) collect(*call->getCalledFunction(), found);
}

/// Cuts the first argument off the text of a template argument list.
llvm::StringRef take_argument(llvm::StringRef& list) {
  std::size_t length = 0;
  for (int depth = 0; length < list.size(); ++length) {
    const char letter = list[length];
    if (depth == 0 && (letter == ',' || letter == '>')) break;
    if (letter == '<' || letter == '(') ++depth;
    if (letter == '>' || letter == ')') --depth;
  }
  const llvm::StringRef argument = list.take_front(length);
  list = list.substr(length + 1).ltrim();
  return argument;
}

std::string class_of(const llvm::Function& member) {
  std::string symbol = member.getName().str();
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str())) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name{
      demangler.getFunctionDeclContextName(nullptr, nullptr), &std::free};
  return name ? name.get() : symbol;
}

/// The demangler writes `f()::'lambda'(int)` or `f()::$_1`, and nothing inside a generic lambda.
bool is_lambda(llvm::StringRef type) {
  return type.empty() || type.ends_with(")") || type.rtrim("0123456789").ends_with("$_");
}

}  // namespace

bool is_users(const llvm::Function& function) {
  return function.getSubprogram() && !codegen::is_library_code(*function.getSubprogram());
}

std::vector<const llvm::Function*> outermost_functions(const llvm::Function& entry) {
  Functions found;
  collect(entry, found);
  return found.takeVector();
}

const llvm::Function* kernel_function(const llvm::Function& entry) {
  for (const llvm::Function* function : outermost_functions(entry))
    if (is_users(*function) && function->getSubprogram()->getName().starts_with("operator()"))
      return function;
  return nullptr;
}

const llvm::Function* place_of_kernel(const llvm::Function* entry) {
  const llvm::Function* written = kernel_function(*entry);
  return written ? written : entry;
}

std::string kernel_name(const llvm::Function& entry) {
  const std::string signature = llvm::demangle(entry.getName());
  llvm::StringRef arguments = llvm::StringRef{signature}.split('<').second;
  const llvm::StringRef name = take_argument(arguments);
  if (name != "falx::Unnamed") return name.str();

  const llvm::Function* function = kernel_function(entry);
  if (!function) return take_argument(arguments).str();
  std::string type = class_of(*function);
  if (!is_lambda(type)) return type;
  const llvm::DISubprogram& source = *function->getSubprogram();
  return "lambda at " + llvm::sys::path::filename(source.getFilename()).str() + ":" +
         std::to_string(source.getLine());
}

}  // namespace falx::plugin

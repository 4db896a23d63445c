#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/Error.h>

#include <string>

namespace falx::spirv {

/// Runs `work` in a forked copy of this process, and returns its result. A crash, a fatal error
/// of LLVM's or an error diagnostic in `context` becomes an error here.
///
/// LLVM's SPIR-V backend needs this even when nothing fails: it keeps the labels of one module in
/// a static table, and gives them out again in a later one.
llvm::Expected<std::string> run_isolated(llvm::LLVMContext& context,
                                         llvm::function_ref<llvm::Expected<std::string>()> work);

}  // namespace falx::spirv

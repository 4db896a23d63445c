// Runs Clang's front end again on the file in hand, with __SYCL_DEVICE_ONLY__ defined.
#pragma once

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

namespace falx::plugin {

/// Whether the file, so far, includes SYCL and has looked at the macro without defining it.
bool tests_device_macro(clang::Preprocessor& preprocessor);

/// For the end of a precompiled header, which would forget a name that it only tested.
void remember_test_of_device_macro(clang::Preprocessor& preprocessor);

bool is_device_run(const clang::CompilerInstance& compiler);

/// Reads `preprocessed` in place of the file, unless it is empty. The files that it includes become
/// dependencies of `host`. False after errors, which it has reported.
bool run_for_device(clang::CompilerInstance& host, clang::FrontendAction& action,
                    llvm::StringRef preprocessed = {});

}  // namespace falx::plugin

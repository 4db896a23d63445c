#pragma once

#include <llvm/ADT/StringRef.h>

namespace falx::plugin {

/// The kernel attributes that reach the table. Each is an annotation in the IR, named with
/// `annotation_prefix` before it.
inline constexpr llvm::StringLiteral sub_group_size_attribute = "reqd_sub_group_size";
inline constexpr llvm::StringLiteral group_size_attribute = "reqd_work_group_size";
inline constexpr llvm::StringLiteral group_size_hint_attribute = "work_group_size_hint";
inline constexpr llvm::StringLiteral device_has_attribute = "device_has";
/// What SYCL_EXTERNAL stands for. It has no arguments.
inline constexpr llvm::StringLiteral external_attribute = "external";
/// The plugin puts it on the user's `extern "C"` declarations, which OpenCL C may define.
inline constexpr llvm::StringLiteral import_attribute = "import";
/// Followed by a kernel's key, a space and its captures. Only a file with a second parse has it.
inline constexpr llvm::StringLiteral key_attribute = "key ";

inline constexpr llvm::StringLiteral annotation_prefix = "falx.";

/// The variable that holds the bitcode of the second parse.
inline constexpr llvm::StringLiteral device_module_name = "__falx_device_module";

}  // namespace falx::plugin

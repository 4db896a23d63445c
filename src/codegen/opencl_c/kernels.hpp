// From Clang's IR of an OpenCL C program, compiled for the host, to what images hold.
#pragma once

#include "codegen/kernel.hpp"
#include "codegen/opencl_c/signature.hpp"

#include <vector>

namespace falx::opencl_c {

struct Outlined {
  codegen::Kernel kernel;  ///< Over an nd_range of three dimensions.
  std::vector<Parameter> parameters;
  std::uint32_t variable_bytes = 0;
};

bool is_kernel(const llvm::Function& function);

/// A copy of what `function`, a kernel, reaches, behind an entry that reads its arguments from
/// a closure.
llvm::Expected<Outlined> outline(const llvm::Function& function);

/// Defines `get_work_dim`, if the kernel calls it, from the kernel's table.
void fix_dimensions(codegen::Kernel& kernel);

/// Whether a prepared kernel asks anything of its work-group.
bool needs_groups(const codegen::Kernel& kernel);

}  // namespace falx::opencl_c

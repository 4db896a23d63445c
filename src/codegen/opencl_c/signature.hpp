// How the runtime passes arguments to an OpenCL C kernel that Falx compiled. It needs no LLVM.
#pragma once

#include <cstdint>

namespace falx::opencl_c {

/// A part of the kernel's closure.
struct Parameter {
  enum class Kind : std::uint32_t {
    value,
    pointer,
    local,  ///< The closure has its offset in local memory, as a std::size_t.
  };

  Kind kind;
  std::uint32_t offset;
  std::uint32_t size;
};

struct GroupUse {
  std::uint32_t variable_bytes = 0;  ///< Its `local` variables, which start local memory.
  bool needs_groups = false;         ///< If not, it can run as a plain range.
};

}  // namespace falx::opencl_c

#pragma once

#include "codegen/kernel.hpp"

namespace falx::cpu {

/// `c ? a : b` on structs, `std::min` and `std::max_element` choose an address and read it later,
/// which keeps the variables in memory and makes the read a gather. If the address can only be one
/// of a few places in private variables, this reads them all and chooses among the values.
///
///   before                  after
///   p = c ? &a : &b         tag = c ? 0 : 4
///   x = *p                  x = tag == 0 ? a : b
llvm::Error choose_values(codegen::Kernel& kernel);

}  // namespace falx::cpu

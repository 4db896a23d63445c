// Under -fcoverage-mapping a function has a variable with its name, which its counters refer to,
// and a record of its regions, which starts with the hash of that name.
#pragma once

#include <llvm/IR/Module.h>

namespace falx::plugin {

bool is_name_of_counters(const llvm::GlobalVariable& variable);

/// Copies such a variable and its record to another module, with `suffix` added to the name.
llvm::GlobalVariable* copy_counters(llvm::GlobalVariable& name, llvm::StringRef suffix,
                                    llvm::Module& to);

/// llvm-cov refuses a program with the record of a function that has been deleted.
void drop_records_of_deleted_functions(llvm::Module& module);

}  // namespace falx::plugin

#pragma once

#include "jit/protocol.hpp"

#include <llvm/Support/Error.h>

namespace falx::jit {

/// Compiles, unless the request's cache entry is there by now, and stores the result in that.
llvm::Expected<Reply> fulfil(const Request& request);

/// Answers the requests that arrive on `server_socket` until it closes. The calling process
/// returns at once with an exit status; a child of it does the work.
int serve();

}  // namespace falx::jit

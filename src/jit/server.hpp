#pragma once

namespace falx::jit {

/// Answers the requests that arrive on `server_socket` until it closes. The calling process
/// returns at once with an exit status; a child of it does the work.
int serve();

}  // namespace falx::jit

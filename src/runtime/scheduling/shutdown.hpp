#pragma once

namespace falx {

/// Makes the process wait, as it ends, for all commands that can still complete. Call it after
/// loading a driver, so that the wait comes before the driver's static destructors.
void finish_work_at_exit();

}  // namespace falx

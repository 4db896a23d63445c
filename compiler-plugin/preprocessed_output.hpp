// The output of -E is all that -save-temps and distcc compile, and all that ccache may compare. So
// for a file that tests __SYCL_DEVICE_ONLY__ it ends with a pragma that holds the device's text.
#pragma once

#include <string>

namespace falx::plugin {

/// The text of that pragma if the file in hand had one, and otherwise nothing.
std::string take_device_source();

}  // namespace falx::plugin

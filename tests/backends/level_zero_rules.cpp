// The test driver catches broken rules, and the loader's validation layer is on.
// RUN: falx-find-device && falx++ %s -o %t -lze_loader
// RUN: %t
// RUN: not --crash %t read
// RUN: not --crash %t destroy 2>&1 | FileCheck %s --check-prefix=DESTROY
// RUN: not --crash %t signal 2>&1 | FileCheck %s --check-prefix=SIGNAL
// DESTROY: a context outlives what was made in it
// SIGNAL: an event is reset before a command signals it
#include <sycl/ext/oneapi/backend/level_zero.hpp>

int main(int argc, char** argv) {
  constexpr auto level_zero = sycl::backend::ext_oneapi_level_zero;
  const std::string mistake = argc > 1 ? argv[1] : "";
  sycl::queue queue;
  int* value = sycl::malloc_device<int>(1, queue);
  sycl::event done = queue.memset(value, 0, sizeof(int));
  ze_event_handle_t event = sycl::get_native<level_zero>(done);
  done.wait();
  if (mistake == "destroy") zeContextDestroy(sycl::get_native<level_zero>(queue.get_context()));
  if (mistake == "signal")
    zeCommandListAppendBarrier(std::get<1>(sycl::get_native<level_zero>(queue)), event, 0, nullptr);
  if (mistake == "read") return *value;
  return zeEventQueryStatus(nullptr) == ZE_RESULT_ERROR_INVALID_NULL_HANDLE ? 0 : 1;
}

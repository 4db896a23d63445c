#include "api.hpp"

#include "runtime/error.hpp"

#include <algorithm>

namespace falx::cuda {
namespace {

struct Remedy {
  Result result;
  std::string_view text;
};

constexpr Remedy remedies[] = {
    {result::out_of_memory, "free some allocations, or give the kernel smaller private arrays"},
    {result::illegal_address,
     "a kernel used an address outside its memory. Check its indices, and that its pointers are "
     "USM, as FALX_DEBUG=1 does; then start the program again"},
    {result::misaligned_address,
     "a kernel used a pointer that is not aligned for its type. Check its casts; then start the "
     "program again"},
    {result::launch_timeout, "a GPU that drives a display stops long kernels; use shorter ones"},
    {result::system_driver_mismatch, "the driver was updated; restart the machine"},
};

}  // namespace

std::string spell_version(std::uint32_t version) {
  return text(version / 1000, '.', version % 1000 / 10);
}

std::string describe(Result result) {
  const char* name = nullptr;
  api().cuGetErrorName(result, &name);
  std::string words = name != nullptr ? name : text("CUDA error ", result);
  const Remedy* remedy = std::ranges::find(remedies, result, &Remedy::result);
  return remedy != std::end(remedies) ? text(words, ": ", remedy->text) : words;
}

void check(Result result, std::string_view action, const std::string& log) {
  if (result == result::success) return;
  const sycl::errc code = result == result::out_of_memory ? sycl::errc::memory_allocation
                          : log.empty()                   ? sycl::errc::runtime
                                                          : sycl::errc::build;
  fail(code,
       text("the CUDA driver could not ", action, " (", describe(result), ").",
            log.empty() ? "" : " Its log:\n", log),
       result);
}

InContext::InContext(CUctx_st* context) {
  CUctx_st* current = nullptr;
  api().cuCtxGetCurrent(&current);
  if (current == context) return;
  api().cuCtxSetCurrent(context);
  displaced_ = current;
}

InContext::~InContext() {
  if (displaced_ != nullptr) api().cuCtxSetCurrent(displaced_);
}

std::shared_ptr<CUevent_st> make_event(unsigned flags) {
  CUevent_st* event = nullptr;
  check(api().cuEventCreate(&event, flags), "create an event");
  return {event, api().cuEventDestroy_v2};
}

}  // namespace falx::cuda

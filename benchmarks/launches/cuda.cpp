#include "cuda/api.hpp"
#include "launches/compare.hpp"

namespace {

using bench::items;
using falx::cuda::api;

constexpr char source[] = R"(
.version 8.1
.target sm_70
.address_size 64
.visible .entry add(.param .u64 x, .param .u32 n) {
  .reg .u32 thread, value, step;
  .reg .u64 address;
  ld.param.u64 address, [x];
  ld.param.u32 step, [n];
  mov.u32 thread, %tid.x;
  mad.wide.u32 address, thread, 4, address;
  ld.global.u32 value, [address];
  add.u32 value, value, step;
  st.global.u32 [address], value;
  ret;
})";

/// It works in the context that Falx has made the thread's.
class Plain {
public:
  explicit Plain(const sycl::device&) {
    CUmod_st* module = nullptr;
    api().cuModuleLoadDataEx(&module, source, 0, nullptr, nullptr);
    api().cuModuleGetFunction(&function_, module, "add");
    api().cuStreamCreate(&stream_, falx::cuda::non_blocking);
    api().cuMemAlloc_v2(&memory_, items * sizeof(int));
  }

  void launch(int n) {
    void* parameters[] = {&memory_, &n};
    if (api().cuLaunchKernel(function_, 1, 1, 1, items, 1, 1, 0, stream_, parameters, nullptr))
      throw std::runtime_error{"plain CUDA could not launch"};
  }
  void wait() { api().cuStreamSynchronize(stream_); }

private:
  CUfunc_st* function_ = nullptr;
  CUstream_st* stream_ = nullptr;
  falx::cuda::Address memory_ = 0;
};

}  // namespace

int main() { return bench::compare_launches<Plain>(); }

#include "variant.hpp"

#include "machine.hpp"
#include "runtime/error.hpp"
#include "runtime/settings.hpp"

#include <algorithm>
#include <bit>

namespace falx::host {
namespace {

cpu::Isa check_isa(cpu::Isa isa, std::uint32_t vector_bytes) {
  if (machine().vector_bytes >= vector_bytes) return isa;
  fail(sycl::errc::invalid, text("FALX_HOST_ISA asks for ", spelling(settings().host_isa),
                                 ", which this CPU lacks. Unset it to use what the CPU has."));
}

cpu::Isa read_isa() {
  switch (settings().host_isa) {
    case HostIsa::avx512: return check_isa(cpu::Isa::avx512, 64);
    case HostIsa::avx2: return check_isa(cpu::Isa::avx2, 32);
    case HostIsa::sse2: return cpu::Isa::sse2;
    case HostIsa::native: break;
  }
  return cpu::Isa::native;
}

std::uint32_t streaming_bytes(const LaunchShape& shape) {
  const double items = static_cast<double>(shape.global[0]) * shape.global[1] * shape.global[2];
  if (machine().cache_bytes == 0) return 0;
  for (const std::uint32_t bytes : {1, 2, 4, 8})
    if (items * bytes >= machine().cache_bytes) return bytes;
  return 0;
}

}  // namespace

cpu::Isa chosen_isa() {
  static const cpu::Isa isa = read_isa();
  return isa;
}

cpu::Variant generic_variant(const LaunchShape& shape) {
  cpu::Variant variant;
  variant.isa = chosen_isa();
  variant.explain = settings().explain;
  variant.general_ids = codegen::has_narrow_ids(shape) ? 0 : 1;
  return variant;
}

cpu::Variant specialized_variant(const LaunchShape& shape) {
  cpu::Variant variant = generic_variant(shape);
  if (shape.kind == KernelKind::nd_range) std::ranges::copy(shape.local, variant.local_size);
  // Only a narrow range changes the best layout, so wide ones share a form.
  for (int axis = 0; axis < shape.dimensions; ++axis)
    if (shape.global[axis] <= 32)
      variant.small_extent[axis] = std::max<std::size_t>(std::bit_ceil(shape.global[axis]), 4);
  variant.streaming_bytes = streaming_bytes(shape);
  return variant;
}

}  // namespace falx::host

#pragma once

#include "code.hpp"
#include "common/specializer.hpp"

#include <atomic>

namespace falx::cuda {

/// Makes the code of one form for a Specializer. Falx-jit and then the driver compile it on a
/// thread of the runtime.
class Specials {
public:
  using Code = std::shared_ptr<cuda::Code>;

  Specials(const Device& device, const KernelImage& image, const ptx::Variant& plain)
      : device_{device}, image_{image}, plain_{plain} {}

  Code load(const codegen::KnownCaptures& known) const;
  std::optional<Code> load_if_ready(const codegen::KnownCaptures& known) const;
  void request(const codegen::KnownCaptures& known);

private:
  struct Order {
    ptx::Variant variant;
    Code code{};
    std::atomic<bool> is_ready = false;
  };

  ptx::Variant knowing(const codegen::KnownCaptures& known) const;

  const Device& device_;
  const KernelImage& image_;
  ptx::Variant plain_;
  std::vector<std::shared_ptr<Order>> orders_;
};

using Specializer = common::Specializer<Specials>;

}  // namespace falx::cuda

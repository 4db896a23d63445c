#include "specials.hpp"

#include "runtime/scheduling/workers.hpp"

namespace falx::cuda {

ptx::Variant Specials::knowing(const codegen::KnownCaptures& known) const {
  ptx::Variant variant = plain_;
  variant.constants = known;
  return variant;
}

Specials::Code Specials::load(const codegen::KnownCaptures& known) const {
  return cuda::Code::get(device_, image_, knowing(known), cuda::Code::Urgency::now);
}

std::optional<Specials::Code> Specials::load_if_ready(const codegen::KnownCaptures& known) const {
  for (const auto& order : orders_)
    if (order->variant.constants == known)
      return order->is_ready ? std::optional{order->code} : std::nullopt;
  Code cached = cuda::Code::from_cache(device_, image_, knowing(known));
  return cached ? std::optional{std::move(cached)} : std::nullopt;
}

void Specials::request(const codegen::KnownCaptures& known) {
  const auto order = orders_.emplace_back(std::make_shared<Order>(knowing(known)));
  workers::run_in_background([order, &device = device_, bytes = std::string{image_.bytes()}] {
    try {
      const auto& image = *reinterpret_cast<const KernelImage*>(bytes.data());
      order->code = cuda::Code::get(device, image, order->variant, cuda::Code::Urgency::background);
      order->is_ready = true;
    } catch (const std::exception&) {
      return;  // The plain form goes on serving.
    }
  });
}

}  // namespace falx::cuda

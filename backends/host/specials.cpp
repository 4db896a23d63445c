#include "specials.hpp"

#include <thread>

namespace falx::host {
namespace {

constexpr int max_attempts = 500;
constexpr std::chrono::milliseconds pause_between_attempts{20};

}  // namespace

cpu::Variant Specials::knowing(const codegen::KnownCaptures& known) const {
  cpu::Variant variant = plain;
  variant.constants = known;
  return variant;
}

/// Starting the compiler takes milliseconds and it may be busy, so a thread of its own asks. If
/// anything fails, the plain form goes on serving.
void Specials::request(const codegen::KnownCaptures& known) const {
  const auto ask = [&loader = loader, variant = knowing(known),
                    bytes = std::string{image.bytes()}] {
    const auto& copy = *reinterpret_cast<const KernelImage*>(bytes.data());
    for (int attempt = 0; attempt < max_attempts && !loader.compile_in_background(copy, variant);
         ++attempt)
      std::this_thread::sleep_for(pause_between_attempts);
  };
  const auto quietly = [](const auto& action) {
    try {
      action();
    } catch (const std::exception&) {
      return;
    }
  };
  quietly([&] { std::thread{quietly, ask}.detach(); });
}

}  // namespace falx::host

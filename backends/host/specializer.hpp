#pragma once

#include "jit/code_loader.hpp"
#include "overlap.hpp"

#include <array>
#include <chrono>
#include <list>
#include <span>

namespace falx::host {

/// Watches the integer captures of one compiled form, and which of its pointers overlap. Once it
/// has run long enough with the same ones, it is compiled again in the background, knowing them. A
/// capture that keeps changing is left out, and the number of compilations is bounded.
///
/// Any thread may call it, and none ever waits: while one is inside, the others get the plain form.
class Specializer {
public:
  Specializer(const KernelImage& image, const cpu::Variant& variant,
              const cpu::CompiledKernel& plain, jit::CodeLoader& loader)
      : image_(image), variant_(variant), plain_(plain), loader_(loader) {}

  /// The best code that is ready for this closure.
  const cpu::CompiledKernel& choose(std::span<const std::byte> closure,
                                    const AllocationNumbers& allocations);

  /// The launch that `choose` last served took this much processor time.
  void record(std::chrono::nanoseconds time);

private:
  struct Watched {
    std::uint64_t value = 0;
    unsigned changes = 0;
  };
  struct Special {
    cpu::Variant variant;
    std::optional<jit::LoadedCode> code;  ///< Empty while it is being compiled.
  };

  bool observe(std::span<const std::byte> closure, const AllocationNumbers& allocations);
  cpu::Variant wanted_variant() const;
  void look_up();

  const KernelImage& image_;
  const cpu::Variant variant_;
  const cpu::CompiledKernel& plain_;
  jit::CodeLoader& loader_;

  std::mutex mutex_;
  std::array<Watched, cpu::max_constants> watched_{};
  std::list<Special> specials_;
  Special* current_ = nullptr;
  bool has_run_ = false;
  std::chrono::nanoseconds heat_{};       ///< Time run with the current values,
  std::chrono::nanoseconds next_look_{};  ///< and at what time to act next.
};

}  // namespace falx::host

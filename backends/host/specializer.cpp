#include "specializer.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <thread>

namespace falx::host {
namespace {

using namespace std::chrono_literals;

/// Tests set this, so that they need not wait for a kernel to get hot.
constexpr char forced_specialization_variable[] = "FALX_FORCE_SPECIALIZATION";

constexpr auto hot = 1ms;
constexpr auto longest_pause_between_looks = 50ms;
/// A capture that has changed this often is no longer watched.
constexpr unsigned max_changes = 3;
constexpr std::size_t max_specials = 6;
constexpr int max_attempts = 500;
constexpr auto pause_between_attempts = 20ms;

/// Starting the compiler takes milliseconds and it may be busy, so a thread of its own asks. If
/// anything fails, the plain form goes on serving.
void request(jit::CodeLoader& loader, const KernelImage& image, const cpu::Variant& variant) {
  const auto ask = [&loader, variant, bytes = std::string{image.bytes()}] {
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

}  // namespace

const cpu::CompiledKernel& Specializer::choose(std::span<const std::byte> closure,
                                               const AllocationNumbers& allocations) {
  const std::unique_lock lock{mutex_, std::try_to_lock};
  if (!lock) return plain_;
  if (observe(closure, allocations)) {
    heat_ = {};
    next_look_ = hot;
    look_up();
  }
  return current_ != nullptr && current_->code ? current_->code->kernel() : plain_;
}

void Specializer::record(std::chrono::nanoseconds time) {
  const std::unique_lock lock{mutex_, std::try_to_lock};
  if (!lock || (current_ != nullptr && current_->code)) return;
  heat_ += time;
  if (heat_ < next_look_) return;
  next_look_ = heat_ + std::min<std::chrono::nanoseconds>(heat_ / 4, longest_pause_between_looks);
  if (current_ != nullptr) {
    current_->code = loader_.load_if_cached(image_, current_->variant);
  } else if (const cpu::Variant wanted = wanted_variant();
             specials_.size() < max_specials && wanted != variant_) {
    request(loader_, image_, wanted);
    current_ = &specials_.emplace_back(Special{wanted, std::nullopt});
  }
}

/// True if a watched capture has a new value.
bool Specializer::observe(std::span<const std::byte> closure,
                          const AllocationNumbers& allocations) {
  bool changed = !has_run_;
  for (std::size_t index = 0; index < watched_.size(); ++index) {
    const cpu::Capture capture = plain_.candidates[index];
    Watched& watched = watched_[index];
    if (capture.size == 0) break;
    std::uint64_t value = allocations[index];
    if (!capture.is_pointer) std::memcpy(&value, &closure[capture.offset], capture.size);
    if (watched.changes == max_changes || value == watched.value) continue;
    watched = {value, watched.changes + has_run_};
    changed = true;
  }
  has_run_ = true;
  return changed;
}

cpu::Variant Specializer::wanted_variant() const {
  cpu::Variant wanted = variant_;
  for (std::size_t index = 0; index < watched_.size(); ++index) {
    const cpu::Capture capture = plain_.candidates[index];
    const auto [value, changes] = watched_[index];
    const bool is_known = capture.is_pointer ? value != 0 : capture.size != 0;
    if (is_known && changes < max_changes) wanted.constants[index] = {capture, value};
  }
  return wanted;
}

/// An earlier run of the program may have left the code in the cache.
void Specializer::look_up() {
  const cpu::Variant wanted = wanted_variant();
  const auto known = std::ranges::find(specials_, wanted, &Special::variant);
  current_ = known != specials_.end() ? &*known : nullptr;
  if (current_ != nullptr || wanted == variant_) return;
  static const bool is_forced = std::getenv(forced_specialization_variable) != nullptr;
  if (auto code = is_forced ? loader_.load(image_, wanted) : loader_.load_if_cached(image_, wanted))
    current_ = &specials_.emplace_back(Special{wanted, std::move(code)});
}

}  // namespace falx::host

#include "jit/compilers.hpp"

#include <algorithm>
#include <ranges>

namespace falx::jit {

Compilers::Compilers(const std::filesystem::path& program, unsigned cores) {
  constexpr unsigned most = 8;  // Each takes about 50 MB.
  while (all_.size() <= std::clamp(cores, 1U, most)) all_.emplace_back(program);
}

Compilers::Turn Compilers::take() {
  const std::size_t count = all_.size() - 1;
  for (Compiler& each : all_ | std::views::take(count))
    if (std::unique_lock held{each.mutex, std::try_to_lock}) return {std::move(held), each.client};
  Compiler& next = all_[turn_++ % count];
  return {std::unique_lock{next.mutex}, next.client};
}

Compilers::Turn Compilers::take_for_background() {
  return {std::unique_lock{all_.back().mutex}, all_.back().client};
}

bool Compilers::has_compiled() const {
  return std::ranges::any_of(all_, [](const Compiler& each) { return each.client.has_compiled(); });
}

void Compilers::lock() {
  for (Compiler& each : all_) each.mutex.lock();
}

void Compilers::unlock() {
  for (Compiler& each : all_) each.mutex.unlock();
}

void Compilers::reset_after_fork() {
  for (Compiler& each : all_) each.client.disconnect();
}

}  // namespace falx::jit

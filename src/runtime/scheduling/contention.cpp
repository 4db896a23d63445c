#include "runtime/scheduling/contention.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace falx::contention {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int tolerated_streak = 4;
constexpr int longest_streak = 24;
/// A thread that takes longer for each command has other work, which a sleep would hold up.
constexpr auto slowest_pace = 5us;
constexpr auto sleep_per_collision = 200us;

struct Collisions {
  bool is_new = false;
  int streak = 0;
  std::int64_t commands_since = 0;
  Clock::time_point last;
};
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): it is constinit.
constinit thread_local Collisions own;

}  // namespace

std::unique_lock<std::mutex> Watch::lock(std::mutex& mutex) {
  std::unique_lock held(mutex, std::try_to_lock);
  if (held) return held;
  if (Clock::now() - own.last > (std::exchange(own.commands_since, 0) + 1) * slowest_pace)
    own.streak /= 2;
  held.lock();
  // A lone submitter collides with the runtime's workers, and gains nothing from a sleep.
  if (std::exchange(last_waiter_, &own) != &own) {
    own.is_new = true;
    own.streak = std::min(own.streak + 1, longest_streak);
  }
  own.last = Clock::now();
  return held;
}

void give_way() {
  ++own.commands_since;
  if (!std::exchange(own.is_new, false) || own.streak <= tolerated_streak) return;
  std::this_thread::sleep_for((own.streak - tolerated_streak) * sleep_per_collision);
  own.last = Clock::now();
}

}  // namespace falx::contention

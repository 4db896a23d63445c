#include "runtime/scheduling/contention.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace falx::contention {
namespace {

// A collision adds to a thread's score, and a command takes one away. The higher the score is over
// what is tolerated, the longer the sleep.
constexpr int per_collision = 64;
constexpr int tolerated = 8 * per_collision;
constexpr int highest = tolerated + 2000;
constexpr std::chrono::microseconds sleep_per_point{1};

constinit thread_local int score = 0;
constinit thread_local bool has_collided = false;

}  // namespace

std::unique_lock<std::mutex> lock(std::mutex& mutex) {
  std::unique_lock held(mutex, std::try_to_lock);
  if (!held) {
    has_collided = true;
    held.lock();
  }
  return held;
}

void give_way() {
  if (!has_collided) {
    score = std::max(score - 1, 0);
    return;
  }
  has_collided = false;
  score = std::min(score + per_collision, highest);
  if (score > tolerated) std::this_thread::sleep_for((score - tolerated) * sleep_per_point);
}

}  // namespace falx::contention

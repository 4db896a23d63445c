#include "harness/measure.hpp"

#include "median.hpp"

#include <chrono>
#include <cmath>
#include <deque>
#include <limits>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace bench {
namespace {

using namespace std::chrono_literals;

constexpr int steady_slices = 5;
constexpr auto longest_warm_up = 10s;
constexpr int rounds = 7;

double time_slice(Worker& worker) {
  // Threads spin for a while after a kernel, and those of the slice before must have gone to sleep.
  std::this_thread::sleep_for(2ms);
  worker.send(static_cast<char>(Request::time));
  return worker.receive<double>();
}

/// Runs slices until several in a row were no faster and gave a background compiler nothing to do.
bool warm_up(Worker& worker, const std::vector<pid_t>& workers) {
  const auto deadline = std::chrono::steady_clock::now() + longest_warm_up;
  const auto late = [&] { return std::chrono::steady_clock::now() > deadline; };
  double best = std::numeric_limits<double>::infinity();
  for (int steady = 0; steady < steady_slices;) {
    if (late()) return false;
    const HelperActivity before = helper_activity(workers);
    const double seconds = time_slice(worker);
    steady = helper_activity(workers) == before && seconds > 0.9 * best ? steady + 1 : 0;
    best = std::min(best, seconds);
    // A compiler of low priority gets no core while kernels run.
    while (helper_activity(workers).runnable && !late()) std::this_thread::sleep_for(5ms);
  }
  return true;
}

std::vector<double> result_of(Worker& worker) {
  worker.send(static_cast<char>(Request::result));
  std::vector<double> numbers(worker.receive<std::size_t>());
  worker.receive(numbers.data(), numbers.size() * sizeof(double));
  return numbers;
}

/// A number that is not finite never agrees, not even with itself.
void compare(const std::vector<double>& result, const std::vector<double>& expected,
             Tolerance tolerance) {
  if (result.size() != expected.size()) throw std::runtime_error{"the results differ in length"};
  double mean = 0;
  for (const double number : expected)
    if (std::isfinite(number)) mean += std::abs(number) / expected.size();
  if (mean == 0) throw std::runtime_error{"the result has no finite number but zero"};

  std::size_t wrong = 0, first = 0;
  for (std::size_t i = 0; i < result.size(); ++i) {
    const double allowed = tolerance.relative * (std::abs(expected[i]) + mean);
    if (std::isfinite(expected[i]) && std::abs(result[i] - expected[i]) <= allowed) continue;
    if (wrong++ == 0) first = i;
  }
  if (wrong <= tolerance.outliers * result.size()) return;
  std::ostringstream message;
  message.precision(17);
  message << wrong << " of " << result.size() << " numbers are wrong; at index " << first
          << ", Falx has " << result[first] << " for " << expected[first];
  throw std::runtime_error{message.str()};
}

Measurement run_workers(const std::string& benchmark,
                        const std::vector<Implementation>& implementations) {
  const std::size_t count = implementations.size();
  Measurement measurement{{}, std::vector<Figures>(count)};
  std::deque<Worker> workers;
  std::vector<pid_t> ids;
  ids.reserve(count);
  for (const Implementation& implementation : implementations)
    ids.push_back(workers.emplace_back(implementation, std::vector{benchmark}).id());
  for (Worker& worker : workers) measurement.description = worker.receive<Description>();
  for (std::size_t i = 0; i < count; ++i) measurement.figures[i].settled = warm_up(workers[i], ids);

  std::vector<std::vector<double>> slices(count);
  for (int round = 0; round < rounds; ++round)
    for (std::size_t i = 0; i < count; ++i) slices[i].push_back(time_slice(workers[i]));

  std::vector<std::vector<double>> results(count);
  for (std::size_t i = 0; i < count; ++i) {
    measurement.figures[i].seconds = median(slices[i]);
    measurement.figures[i].peak_bytes = workers[i].peak_bytes();  // Before the result adds to it.
    results[i] = result_of(workers[i]);
    workers[i].finish();
  }
  compare(results.front(), results.back(), measurement.description.tolerance);
  return measurement;
}

}  // namespace

Measurement measure(const std::string& benchmark,
                    const std::vector<Implementation>& implementations) try {
  Measurement measurement = run_workers(benchmark, implementations);
  measurement.figures.front().peak_bytes += reap_helpers();
  return measurement;
} catch (...) {
  reap_helpers();
  throw;
}

}  // namespace bench

#include "harness/report.hpp"

#include "harness/machine.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace bench {

Report::Report(const std::string& peer, bool on_gpu) : with_peer_(!peer.empty()), on_gpu_(on_gpu) {
  using enum Arithmetic;
  if (!on_gpu_) {
    for (const Arithmetic arithmetic : {float32, float64, int32})
      peaks_[arithmetic] = measure_peak(arithmetic);
    std::printf("Arithmetic peak in Gop/s: float %.0f, double %.0f, int %.0f\n\n",
                peaks_[float32] / 1e9, peaks_[float64] / 1e9, peaks_[int32] / 1e9);
  }
  std::printf("%-18s %10s", "kernel", "Falx ms");
  if (with_peer_) std::printf(" %10s %7s", (peer + " ms").c_str(), "ratio");
  std::printf(" %19s %9s", on_gpu_ ? "Falx GB/s" : "Falx's share", "Falx MiB");
  if (with_peer_) std::printf(" %10s", (peer + " MiB").c_str());
  std::puts("");
}

void Report::add(const std::string& benchmark, const Measurement& measurement) {
  constexpr double mebibyte = 1 << 20;
  const Figures& falx = measurement.figures.front();
  const Figures& peer = measurement.figures.back();
  std::printf("%-18s %10.4f", benchmark.c_str(), falx.seconds * 1e3);
  if (with_peer_) {
    const double ratio = peer.seconds / falx.seconds;
    ratios_.emplace(ratio, benchmark);
    std::printf(" %10.4f %7.2f", peer.seconds * 1e3, ratio);
  }
  const Cost& cost = measurement.description.cost;
  if (on_gpu_)
    std::printf(" %19.0f", (cost.bytes_read + cost.bytes_written) / falx.seconds / 1e9);
  else
    print_share_of_limit(measurement.description, falx.seconds);
  std::printf(" %9.0f", falx.peak_bytes / mebibyte);
  if (with_peer_) std::printf(" %10.0f", peer.peak_bytes / mebibyte);
  std::puts(falx.settled && peer.settled ? "" : "  (the warm-up did not settle)");
  std::fflush(stdout);
}

void Report::add_failure(const std::string& benchmark, const std::string& reason) {
  ++failures_;
  std::printf("%-18s FAILED: %s\n", benchmark.c_str(), reason.c_str());
  std::fflush(stdout);
}

bool Report::finish() const {
  if (!ratios_.empty()) {
    double logarithms = 0;
    for (const auto& [ratio, benchmark] : ratios_) logarithms += std::log(ratio);
    const auto& [lowest, slowest] = *ratios_.begin();
    std::printf("\nRatios: %zu, geometric mean %.2f, minimum %.2f (%s)\n", ratios_.size(),
                std::exp(logarithms / ratios_.size()), lowest, slowest.c_str());
  }
  if (failures_ > 0) std::printf("\nFAILED: %d\n", failures_);
  return failures_ == 0;
}

void Report::print_share_of_limit(const Description& description, double seconds) const {
  const Cost& cost = description.cost;
  const Bandwidth bandwidth = measure_bandwidth(description.bytes_allocated);
  const double moved = cost.bytes_read + cost.bytes_written;
  const double peak = peaks_.at(cost.arithmetic);
  const double memory_seconds =
      std::max(cost.bytes_read / bandwidth.read, moved / bandwidth.update);
  const double arithmetic_seconds = cost.operations / peak;
  if (memory_seconds > arithmetic_seconds)
    std::printf(" %4.0f%% of %4.0f GB/s ", 100 * memory_seconds / seconds,
                moved / memory_seconds / 1e9);
  else
    std::printf(" %4.0f%% of %4.0f Gop/s", 100 * arithmetic_seconds / seconds, peak / 1e9);
}

}  // namespace bench

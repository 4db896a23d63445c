#pragma once

#include "harness/measure.hpp"

#include <map>
#include <string>

namespace bench {

/// The table on standard output. It measures a CPU's limits to set Falx's times against.
class Report {
public:
  /// `peer` is empty if there is none.
  Report(const std::string& peer, bool on_gpu);

  void add(const std::string& benchmark, const Measurement& measurement);
  void add_failure(const std::string& benchmark, const std::string& reason);

  /// Prints the summary, and returns whether no benchmark failed.
  bool finish() const;

private:
  void print_share_of_limit(const Description& description, double seconds) const;

  bool with_peer_;
  bool on_gpu_;
  std::map<Arithmetic, double> peaks_;
  std::multimap<double, std::string> ratios_;
  int failures_ = 0;
};

}  // namespace bench

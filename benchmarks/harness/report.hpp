#pragma once

#include "harness/measure.hpp"

#include <map>
#include <string>

namespace bench {

/// The table on standard output. It measures the machine's limits to set Falx's times against.
class Report {
public:
  explicit Report(bool with_peer);

  void add(const std::string& benchmark, const Measurement& measurement);
  void add_failure(const std::string& benchmark, const std::string& reason);

  /// Prints the summary, and returns whether no benchmark failed.
  bool finish() const;

private:
  void print_share_of_limit(const Description& description, double seconds) const;

  bool with_peer_;
  std::map<Arithmetic, double> peaks_;
  std::multimap<double, std::string> ratios_;
  int failures_ = 0;
};

}  // namespace bench

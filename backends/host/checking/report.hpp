#pragma once

#include <falx/launch_shape.hpp>

#include <string>
#include <string_view>

namespace falx::host {

/// Something that a work-item did.
struct Step {
  std::uint32_t item = 0;   ///< Work-items are numbered group by group.
  std::uint32_t place = 0;  ///< As in check_abi.hpp.
};

/// Tells the user what was found in one launch.
class Report {
public:
  Report(std::string_view kernel, const LaunchShape& shape, std::string_view places)
      : kernel_(kernel), shape_(shape), places_(places) {}

  /// As in "work-item 7".
  std::string who(std::uint32_t item) const;
  /// As in "work-item 7 at app.cpp:12".
  std::string describe(Step step) const;

  void print(Step step, std::string_view what, std::string_view remedy) const;
  /// Prints, and ends the program.
  [[noreturn]] void fail(Step step, std::string_view what, std::string_view remedy) const;

private:
  std::string_view kernel_;
  const LaunchShape& shape_;
  std::string_view places_;
};

}  // namespace falx::host

#include "report.hpp"

#include "../host_copy.hpp"
#include "runtime/error.hpp"
#include "runtime/kernels/sizes.hpp"

#include <cstdio>
#include <cstdlib>
#include <ranges>

namespace falx::host {

std::string Report::who(std::uint32_t item) const {
  const auto& local = shape_.local;
  const std::size_t group_size = product(local);
  const Position group = position_of(item / group_size, groups_in(shape_));
  const Position within = position_of(item % group_size, local);
  std::vector<std::size_t> id;
  for (int axis = shape_.dimensions - 1; axis >= 0; --axis)
    id.push_back(shape_.offset[axis] + group[axis] * local[axis] + within[axis]);
  return id.size() > 1 ? text("work-item {", join(id, ", "), '}')
                       : text("work-item ", join(id, ""));
}

std::string Report::describe(Step step) const {
  auto lines = std::views::split(places_, '\n');
  const std::string_view line{*std::ranges::next(lines.begin(), step.place)};
  return text(who(step.item), line.starts_with('(') ? " " : " at ", line);
}

void Report::print(Step step, std::string_view what, std::string_view remedy) const {
  std::fflush(stdout);
  std::fputs(text("falx: error: ", what, "\n  in the kernel '", kernel_, "', ", describe(step),
                  "\n  ", remedy, '\n')
                 .c_str(),
             stderr);
}

void Report::fail(Step step, std::string_view what, std::string_view remedy) const {
  print(step, what, remedy);
  std::fflush(nullptr);
  std::_Exit(EXIT_FAILURE);  // Destructors would wait for this kernel.
}

}  // namespace falx::host

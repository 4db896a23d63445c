// falx-generate-kernels SIZE FIRST_SEED COUNT FILE: writes a test case for each of some random
// kernels.
#include "body.hpp"

#include <cstdlib>
#include <fstream>
#include <iostream>

namespace falx::differential {
namespace {

/// The cases are tagged [part0] and so on, so that each layout can run a share of them.
constexpr unsigned parts = 4;

std::string list(const LaunchPlan::Sizes& sizes) {
  return fill("{$, $, $}", sizes[0], sizes[1], sizes[2]);
}

void write_case(std::ostream& out, unsigned seed, Size size) {
  Random random{seed};
  const Plan plan = make_plan(random, size);
  out << fill("\nTEST_CASE(\"Kernel $\", \"[part$]$\") {\n", seed, seed % parts,
              plan.has_collectives ? "[sub_groups]" : "");
  out << "  const std::vector<Launch> launches{\n";
  for (const LaunchPlan& launch : plan.launches)
    out << fill("      {$, $, $},\n", list(launch.global), list(launch.local), list(launch.offset));
  out << fill("  };\n  compare_executors($, launches, ", seed)
      << "[](sycl::handler& handler, const Data& d, const Launch& launch) {\n";
  if (plan.has_barriers)
    out << fill(
        "    sycl::local_accessor<$> tile{Launch::range<3>(launch.local).size(), handler};\n",
        plan.tile_type);

  const int dims = plan.dimensions;
  out << fill("    handler.parallel_for<class Kernel$>(", seed);
  if (plan.has_groups) {
    out << fill("launch.nd_range<$>(), [=](sycl::nd_item<$> item)", dims, dims);
  } else {
    out << fill(
        "Launch::range<$>(launch.global), sycl::id<$>(Launch::range<$>(launch.offset)), "
        "[=](sycl::item<$> item)",
        dims, dims, dims, dims);
  }
  if (plan.sub_group_size != 0)
    out << fill(" [[sycl::reqd_sub_group_size($)]]", plan.sub_group_size);
  out << " {\n";
  out << Body{random, plan}.write();
  out << "    });\n  });\n}\n";
}

}  // namespace
}  // namespace falx::differential

int main(int argc, char** argv) {
  using falx::differential::Size;
  unsigned first = 0;
  unsigned count = 0;
  const std::string_view size = argc == 5 ? argv[1] : "";
  if ((size != "small" && size != "full") || !(std::istringstream{argv[2]} >> first) ||
      !(std::istringstream{argv[3]} >> count)) {
    std::cerr << "usage: falx-generate-kernels small|full FIRST_SEED COUNT FILE\n";
    return EXIT_FAILURE;
  }
  std::ofstream out{argv[4]};
  out << "#include \"differential/harness.hpp\"\n#include \"support/catch.hpp\"\n\n"
      << "using namespace falx::differential;\n";
  for (unsigned seed = first; seed < first + count; ++seed)
    falx::differential::write_case(out, seed, size == "small" ? Size::small : Size::full);
  if (out.flush()) return EXIT_SUCCESS;
  std::cerr << "falx-generate-kernels: cannot write '" << argv[4] << "'\n";
  return EXIT_FAILURE;
}

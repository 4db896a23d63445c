// Lists every device, and for each backend, driver or device left out, the reason and the remedy.
#include "runtime/devices/discovery.hpp"
#include "runtime/error.hpp"

#include <print>
#include <string_view>

namespace {

constexpr std::string_view usage =
    "usage: falx-info\n"
    "Lists the devices that SYCL programs can use here, and says why others were left out.\n"
    "FALX_BACKEND, FALX_DEVICE and FALX_DEVICE_TYPE apply as they do to a program.\n";

void print(std::size_t number, const falx::DeviceState& device, bool is_default) {
  const auto& facts = device.facts();
  const auto& platform = device.platform();
  std::vector<std::string_view> aspects;
  for (const sycl::aspect aspect : facts.aspects) aspects.push_back(falx::spelling(aspect));

  std::println("{}: {}{}", number, facts.name, is_default ? " (default)" : "");
  std::println("   backend      {}", falx::spelling(platform.kind));
  std::println("   platform     {}, driver {}", platform.facts.name, facts.driver_version);
  std::println("   type         {}, {} compute units", falx::spelling(facts.type),
               facts.compute_units);
  std::println("   memory       {} MiB, {}", facts.global_memory_bytes >> 20,
               device.info().memory_model);
  std::println("   work-groups  up to {} items, {} KiB of local memory", facts.max_group_size,
               facts.local_memory_bytes >> 10);
  std::println("   sub-groups   {}", falx::join(facts.sub_group_sizes, ", "));
  std::println("   aspects      {}\n", falx::join(aspects, " "));
}

void print(const falx::backend::LeftOut& missing) {
  std::println("left out: {}\n   reason       {}\n   remedy       {}\n", missing.what,
               missing.reason, missing.remedy);
}

/// The list is printed even when there is no default device, since it shows why.
int report() {
  const falx::Survey survey = falx::survey();
  const falx::DeviceState* chosen = nullptr;
  std::string failure;
  try {
    chosen = &falx::default_device();
  } catch (const sycl::exception& error) {
    failure = error.what();
  }

  for (std::size_t number = 0; number < survey.devices.size(); ++number) {
    print(number, *survey.devices[number], survey.devices[number] == chosen);
  }
  for (const auto& missing : survey.left_out) print(missing);
  if (chosen != nullptr) return 0;
  std::fflush(stdout);
  std::println(stderr, "{}", failure);
  return 1;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 1) return report();
  const std::string_view argument = argv[1];
  const bool wants_help = argument == "--help" || argument == "-h";
  std::print(wants_help ? stdout : stderr, "{}", usage);
  return wants_help ? 0 : 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

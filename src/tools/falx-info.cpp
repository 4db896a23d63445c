// Lists every device, and for each backend, driver or device left out, the reason and the remedy.
#include "runtime/devices/discovery.hpp"
#include "runtime/error.hpp"

#include <iostream>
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

  std::cout << number << ": " << facts.name << (is_default ? " (default)" : "")
            << "\n   backend      " << falx::spelling(platform.kind) << "\n   platform     "
            << platform.facts.name << ", driver " << facts.driver_version << "\n   type         "
            << falx::spelling(facts.type) << ", " << facts.compute_units << " compute units"  //
            << "\n   memory       " << (facts.global_memory_bytes >> 20) << " MiB, "
            << device.info().memory_model  //
            << "\n   work-groups  up to " << facts.max_group_size << " items, "
            << (facts.local_memory_bytes >> 10) << " KiB of local memory"
            << "\n   sub-groups   " << falx::join(facts.sub_group_sizes, ", ")
            << "\n   aspects      " << falx::join(aspects, " ") << "\n\n";
}

void print(const falx::backend::LeftOut& missing) {
  std::cout << "left out: " << missing.what << "\n   reason       " << missing.reason
            << "\n   remedy       " << missing.remedy << "\n\n";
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
  std::cerr << failure << '\n';
  return 1;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 1) return report();
  const std::string_view argument = argv[1];
  const bool wants_help = argument == "--help" || argument == "-h";
  (wants_help ? std::cout : std::cerr) << usage;
  return wants_help ? 0 : 2;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

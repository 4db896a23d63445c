// What this process has of the machine.
#pragma once

#include <cstdint>
#include <string>

namespace falx::host {

struct Machine {
  std::string cpu_name;
  std::string cpu_vendor;
  std::string cpu_identity;  ///< Differs between CPUs that would get different code.
  std::uint32_t clock_mhz = 0;
  std::uint32_t vector_bytes = 0;
  std::uint64_t cache_bytes = 0;
  std::uint32_t cache_line_bytes = 0;
  unsigned cores = 0;              ///< Within the affinity mask and the cgroup's quota.
  std::uint64_t memory_bytes = 0;  ///< Within the cgroup's limit.
  bool corrects_errors = false;
};

const Machine& machine();

}  // namespace falx::host

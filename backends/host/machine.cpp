#include "machine.hpp"

#include "mapping.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <vector>

namespace falx::host {
namespace {

namespace fs = std::filesystem;

/// The fields of the first processor.
std::map<std::string, std::string> read_cpuinfo() {
  std::map<std::string, std::string> fields;
  std::ifstream file{"/proc/cpuinfo"};
  for (std::string line; std::getline(file, line) && !line.empty();) {
    const auto colon = line.find(": ");
    if (colon == std::string::npos) continue;
    fields[line.substr(0, std::min(colon, line.find('\t')))] = line.substr(colon + 2);
  }
  return fields;
}

/// The positive number that is word `index` of a file, or 0. "max" and "-1" mean no limit.
std::uint64_t read_number(const fs::path& path, int index = 0) {
  std::ifstream file{path};
  std::string word;
  for (int skipped = 0; skipped <= index; ++skipped) file >> word;
  return std::max(0LL, std::strtoll(word.c_str(), nullptr, 10));
}

/// The folders whose limits bind this process: its own and all above, in both cgroup versions.
std::vector<fs::path> cgroup_folders(const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream file{"/proc/self/cgroup"};
  for (std::string id, controllers, own; std::getline(file, id, ':') &&
                                         std::getline(file, controllers, ':') &&
                                         std::getline(file, own);) {
    const bool unified = controllers.empty();
    if (!unified && !(',' + controllers + ',').contains(',' + controller + ',')) continue;
    folders.push_back(fs::path{"/sys/fs/cgroup"} / (unified ? "" : controller));
    for (const fs::path& step : fs::path{own}.relative_path())
      folders.push_back(folders.back() / step);
  }
  return folders;
}

unsigned count_cores() {
  cpu_set_t mask[8]{};  // One holds 1024 CPUs.
  sched_getaffinity(0, sizeof mask, mask);
  std::uint64_t cores = std::max(1, CPU_COUNT_S(sizeof mask, mask));

  const auto limit = [&](std::uint64_t quota, std::uint64_t period) {
    if (quota > 0 && period > 0) cores = std::min(cores, divide_up(quota, period));
  };
  for (const fs::path& folder : cgroup_folders("cpu")) {
    limit(read_number(folder / "cpu.max"), read_number(folder / "cpu.max", 1));
    limit(read_number(folder / "cpu.cfs_quota_us"), read_number(folder / "cpu.cfs_period_us"));
  }
  return cores;
}

std::uint64_t count_memory() {
  std::uint64_t bytes = sysconf(_SC_PHYS_PAGES) * page_bytes();
  for (const fs::path& folder : cgroup_folders("memory"))
    for (const char* name : {"memory.max", "memory.limit_in_bytes"})
      if (const auto limit = read_number(folder / name)) bytes = std::min(bytes, limit);
  return bytes;
}

std::uint32_t widest_vector_bytes() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512vl")) return 64;
  if (__builtin_cpu_supports("avx2")) return 32;
#endif
  return 16;
}

Machine examine_machine() {
  auto cpu = read_cpuinfo();
  Machine found;
  found.cpu_name = cpu.contains("model name") ? cpu["model name"] : "CPU";
  found.cpu_vendor = cpu["vendor_id"];
  for (const char* field :
       {"vendor_id", "cpu family", "model", "flags", "CPU implementer", "CPU part", "Features"})
    found.cpu_identity += cpu[field] + '\n';

  const auto max_khz = read_number("/sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq");
  found.clock_mhz =
      max_khz > 0 ? max_khz / 1000 : std::strtoul(cpu["cpu MHz"].c_str(), nullptr, 10);
  found.vector_bytes = widest_vector_bytes();
  // Linux lists the caches from the smallest up, in KiB. Asking the CPU is slow in a guest.
  for (const char* level : {"index3", "index2", "index0"}) {
    const auto cache = fs::path{"/sys/devices/system/cpu/cpu0/cache"} / level;
    found.cache_bytes = read_number(cache / "size") << 10;
    found.cache_line_bytes = read_number(cache / "coherency_line_size");
    if (found.cache_bytes > 0) break;
  }
  found.cores = count_cores();
  found.memory_bytes = count_memory();
  // Linux lists a memory controller only if it has ECC turned on.
  found.corrects_errors = access("/sys/devices/system/edac/mc/mc0", F_OK) == 0;
  return found;
}

}  // namespace

const Machine& machine() {
  static const auto* examined = new Machine(examine_machine());  // Outlives static SYCL objects.
  return *examined;
}

}  // namespace falx::host

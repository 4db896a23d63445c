// The one place that reads the FALX_* environment variables. docs/settings.md describes them.
#pragma once

#include <falx/api.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace falx {

enum class BackendName { host, opencl, level_zero, cuda };
enum class DeviceTypeSetting { native, gpu };
enum class OpenClMemory { automatic, usm, system_svm, device_address, coarse_svm };
enum class HostIsa { native, avx512, avx2, sse2 };
enum class HostExecutor { automatic, compiled, fibers };

struct Settings {
  std::vector<BackendName> backends;  ///< In the order given; empty when unset.
  std::string device;                 ///< A number or part of a name, in lower case.
  DeviceTypeSetting device_type = DeviceTypeSetting::native;
  OpenClMemory opencl_memory = OpenClMemory::automatic;
  bool opencl_shared_context = true;
  unsigned threads = 0;  ///< 0 when unset: the host backend chooses.
  /// FALX_CACHE_DIR, else falx/ in the user's cache folder. Empty if the user has none.
  std::filesystem::path cache_dir;
  HostIsa host_isa = HostIsa::native;
  HostExecutor host_executor = HostExecutor::automatic;
  bool explain = false;
  bool debug = false;  ///< `backends` then has the host alone.
  std::filesystem::path trace_file;
};

/// A bad value throws errc::runtime, listing the good ones.
Settings read_settings();
/// Reads them once.
FALX_API const Settings& settings();

/// How a value is written in its variable.
FALX_API std::string_view spelling(BackendName name);
FALX_API std::string_view spelling(OpenClMemory memory);
FALX_API std::string_view spelling(HostIsa isa);

std::string lower_case(std::string_view words);

}  // namespace falx

#include "icd_files.hpp"

#include "runtime/error.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace fs = std::filesystem;

namespace falx::opencl {
namespace {

std::vector<fs::path> icd_files() {
  const char* setting = std::getenv("OCL_ICD_VENDORS");
  const fs::path place = setting && *setting ? setting : "/etc/OpenCL/vendors";
  std::error_code missing;
  if (place.extension() == ".icd" && fs::is_regular_file(place, missing)) return {place};
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator{place, missing})
    if (entry.path().extension() == ".icd") files.push_back(entry.path());
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<backend::LeftOut> unloadable_drivers() {
  std::vector<backend::LeftOut> drivers;
  for (const fs::path& file : icd_files()) {
    std::string library;
    std::getline(std::ifstream{file}, library);
    // The handle is never closed: drivers do not survive being unloaded.
    if (!library.empty() && dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL)) continue;
    drivers.push_back({text("the OpenCL driver in ", file.string()),
                       library.empty() ? "the file names no library"
                                       : text("its library does not load: ", dlerror()),
                       "Reinstall the driver, or put the libraries that it needs on "
                       "LD_LIBRARY_PATH."});
  }
  return drivers;
}

}  // namespace falx::opencl

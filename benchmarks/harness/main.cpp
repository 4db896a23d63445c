// bench-harness [--dpcpp PREFIX] [--opencl | --cuda | --gcc] [NAME...] runs the workers that lie
// beside it. docs/benchmarks.md has the method.
#include "harness/measure.hpp"
#include "harness/process.hpp"
#include "harness/report.hpp"

#include <getopt.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <sstream>
#include <stdexcept>

namespace bench {
namespace {

struct Listed {
  std::string kind, name;
};

std::vector<Listed> list_benchmarks(const Implementation& implementation) {
  Worker worker{implementation, {}};
  std::istringstream lines{worker.receive_all()};
  worker.finish();
  std::vector<Listed> all;
  for (Listed next; lines >> next.kind >> next.name;) all.push_back(next);
  return all;
}

[[noreturn]] void reject(const std::string& word, const std::vector<Listed>& all) {
  std::ostringstream message;
  message << "there is no kind or kernel '" << word << "'. Choose from:";
  std::string last_kind;
  for (const auto& [kind, name] : all) {
    if (kind != last_kind) message << "\n  " << kind << ':';
    message << ' ' << name;
    last_kind = kind;
  }
  throw std::runtime_error{message.str()};
}

std::vector<Listed> select(std::vector<Listed> all, const std::vector<std::string>& words) {
  if (words.empty()) {
    // These time single interfaces, and would skew a mean that stands for programs.
    std::erase_if(all, [](const Listed& one) { return one.kind == "features"; });
    return all;
  }
  std::vector<Listed> chosen;
  for (const std::string& word : words) {
    const auto matches = [&](const Listed& one) { return word == one.kind || word == one.name; };
    if (std::ranges::none_of(all, matches)) reject(word, all);
    std::ranges::copy_if(all, std::back_inserter(chosen), matches);
  }
  return chosen;
}

bool run(const std::string& dpcpp, const std::string& backend, const std::string& worker,
         const std::vector<std::string>& words) {
  const auto folder = std::filesystem::canonical("/proc/self/exe").parent_path();
  const auto cache = folder / "cache";
  const bool on_gpu = backend == "cuda";
  std::vector<Implementation> implementations{
      {"Falx", folder / worker, {"FALX_BACKEND=" + backend, "FALX_CACHE_DIR=" + cache.string()}}};
  if (on_gpu) {
    // The worker finds it beside itself. A path could have a space, which would end it.
    implementations.push_back(
        {"CUDA", folder / worker, {"FALX_BACKEND=cuda", "LD_PRELOAD=libbench-twins.so"}});
  } else if (!dpcpp.empty()) {
    const std::string driver = "OCL_ICD_VENDORS=" + dpcpp + "/etc/OpenCL/vendors";
    implementations.front().settings.push_back(driver);
    implementations.push_back(
        {"DPC++", folder / "bench-dpcpp", {driver, "SYCL_CACHE_PERSISTENT=0"}});
  }
  const std::vector<Listed> chosen = select(list_benchmarks(implementations.back()), words);

  Report report{implementations.size() > 1 ? implementations.back().name : "", on_gpu};
  for (const auto& [kind, name] : chosen) {
    // Both sides compile their kernels, so that the peak memory of both includes a compiler's.
    std::filesystem::remove_all(cache);
    try {
      report.add(name, measure(name, implementations));
    } catch (const std::runtime_error& error) {
      report.add_failure(name, error.what());
    }
  }
  return report.finish();
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  const option options[] = {{"dpcpp", required_argument, nullptr, 'd'},
                            {"opencl", no_argument, nullptr, 'o'},
                            {"cuda", no_argument, nullptr, 'c'},
                            {"gcc", no_argument, nullptr, 'g'},
                            {}};
  std::string dpcpp;
  std::string backend = "host";
  std::string worker = "bench-falx";
  for (int found = 0; (found = getopt_long(argc, argv, "", options, nullptr)) != -1;) {
    if (found == '?') throw std::runtime_error{"see ./dev help for the options"};
    if (found == 'd') dpcpp = optarg;
    if (found == 'o') backend = "opencl";
    if (found == 'c') backend = "cuda";
    if (found == 'g') worker = "bench-falx-gcc";
  }
  std::signal(SIGPIPE, SIG_IGN);  // A worker that has died is reported when its reply is missing.
  bench::adopt_helpers();
  return bench::run(dpcpp, backend, worker, {argv + optind, argv + argc}) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench: %s\n", error.what());
  return 2;
}

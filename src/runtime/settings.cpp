#include "runtime/settings.hpp"

#include "jit/cache_entry.hpp"
#include "runtime/error.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <span>

namespace falx {
namespace {

template <typename Value>
struct Choice {
  std::string_view word;
  Value value;
};

constexpr Choice<BackendName> backend_names[] = {{"host", BackendName::host},
                                                 {"opencl", BackendName::opencl},
                                                 {"level-zero", BackendName::level_zero},
                                                 {"cuda", BackendName::cuda}};
constexpr Choice<DeviceTypeSetting> device_types[] = {{"native", DeviceTypeSetting::native},
                                                      {"gpu", DeviceTypeSetting::gpu}};
constexpr Choice<OpenClMemory> opencl_memories[] = {
    {"auto", OpenClMemory::automatic},
    {"usm", OpenClMemory::usm},
    {"system-svm", OpenClMemory::system_svm},
    {"device-address", OpenClMemory::device_address},
    {"coarse-svm", OpenClMemory::coarse_svm}};
constexpr Choice<HostIsa> host_isas[] = {{"native", HostIsa::native},
                                         {"avx512", HostIsa::avx512},
                                         {"avx2", HostIsa::avx2},
                                         {"sse2", HostIsa::sse2}};
constexpr Choice<HostExecutor> host_executors[] = {{"auto", HostExecutor::automatic},
                                                   {"compiled", HostExecutor::compiled},
                                                   {"fibers", HostExecutor::fibers}};

constexpr Choice<bool> off_by_default[] = {{"0", false}, {"1", true}};
constexpr Choice<bool> on_by_default[] = {{"1", true}, {"0", false}};

constexpr unsigned max_threads = 4096;

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string_view trim(std::string_view words) {
  const auto first = words.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return words.substr(first, words.find_last_not_of(" \t\r\n") - first + 1);
}

template <typename Value, std::size_t Count>
Value choose(const char* name, std::string_view word, const Choice<Value> (&choices)[Count]) {
  const auto* match = std::ranges::find(choices, lower_case(word), &Choice<Value>::word);
  if (match != std::end(choices)) return match->value;

  std::string good;
  for (const auto& choice : choices) good += text(good.empty() ? "" : ", ", choice.word);
  fail(sycl::errc::runtime,
       text(name, " has the unknown value '", word, "'. Use one of: ", good, "."));
}

/// The first choice is the default.
template <typename Value, std::size_t Count>
Value read_choice(const char* name, const Choice<Value> (&choices)[Count]) {
  const auto word = trim(variable(name));
  return word.empty() ? choices[0].value : choose(name, word, choices);
}

template <typename Value, std::size_t Count>
std::string_view word_for(Value value, const Choice<Value> (&choices)[Count]) {
  return std::ranges::find(choices, value, &Choice<Value>::value)->word;
}

std::vector<BackendName> read_backends() {
  std::vector<BackendName> backends;
  std::istringstream list{std::string(variable("FALX_BACKEND"))};
  for (std::string word; std::getline(list, word, ',');) {
    if (trim(word).empty()) continue;
    const auto backend = choose("FALX_BACKEND", trim(word), backend_names);
    if (!std::ranges::contains(backends, backend)) backends.push_back(backend);
  }
  return backends;
}

unsigned read_threads() {
  const auto word = trim(variable("FALX_THREADS"));
  if (word.empty()) return 0;
  unsigned count = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), count);
  if (error != std::errc() || end != word.end() || count == 0 || count > max_threads) {
    fail(sycl::errc::runtime, text("FALX_THREADS has the value '", word,
                                   "'. Use a whole number from 1 to ", max_threads, "."));
  }
  return count;
}

std::vector<BackendName> backends_that_check() {
  for (const BackendName name : read_backends())
    if (name != BackendName::host)
      fail(sycl::errc::runtime,
           text("FALX_DEBUG=1 checks kernels on the host, and FALX_BACKEND asks for ",
                spelling(name), ". Unset one of them."));
  return {BackendName::host};
}

}  // namespace

Settings read_settings() {
  const bool debug = read_choice("FALX_DEBUG", off_by_default);
  return {
      .backends = debug ? backends_that_check() : read_backends(),
      .device = lower_case(trim(variable("FALX_DEVICE"))),
      .device_type = read_choice("FALX_DEVICE_TYPE", device_types),
      .opencl_memory = read_choice("FALX_OPENCL_MEMORY", opencl_memories),
      .opencl_shared_context = read_choice("FALX_OPENCL_SHARED_CONTEXT", on_by_default),
      .threads = read_threads(),
      .cache_dir = jit::cache_root(),
      .host_isa = read_choice("FALX_HOST_ISA", host_isas),
      .host_executor = read_choice("FALX_HOST_EXECUTOR", host_executors),
      .explain = read_choice("FALX_EXPLAIN", off_by_default),
      .debug = debug,
      .trace_file = variable("FALX_TRACE"),
  };
}

const Settings& settings() {
  static const auto* read = new Settings(read_settings());  // Outlives static SYCL objects.
  return *read;
}

std::string_view spelling(BackendName name) { return word_for(name, backend_names); }
std::string_view spelling(OpenClMemory memory) { return word_for(memory, opencl_memories); }
std::string_view spelling(HostIsa isa) { return word_for(isa, host_isas); }

std::string lower_case(std::string_view words) {
  std::string lower(words);
  for (char& letter : lower) letter = std::tolower(letter, std::locale::classic());
  return lower;
}

}  // namespace falx

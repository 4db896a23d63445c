#include "jit/code_loader.hpp"
#include "runtime/paths.hpp"
#include "support/catch.hpp"

#include <falx/kernel_entry.hpp>

#include <thread>

namespace {

struct Store {
  using Function = Store;
  int* target;
  void operator()() const { *target = 7; }
};

}  // namespace

TEST_CASE("A background request reaches the cache, even after its sender has gone") {
  const auto cache = std::filesystem::absolute("scratch/background");
  std::filesystem::remove_all(cache);
  const auto make_loader = [&] {
    return falx::jit::CodeLoader{falx::install_prefix() / "bin/falx-jit", cache, "this CPU", 1};
  };
  const falx::KernelImage& image =
      *falx::kernel_descriptor<falx::Unnamed, Store, falx::KernelKind::single_task, 1>().image;

  auto loader = make_loader();
  REQUIRE_FALSE(loader.load_if_cached(image, {}));
  REQUIRE(make_loader().compile_in_background(image, {}));
  while (!loader.load_if_cached(image, {}))
    std::this_thread::sleep_for(std::chrono::milliseconds{5});

  CHECK_FALSE(loader.load_if_cached(image, {.general_ids = 1}));
}

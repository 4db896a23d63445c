// What the checking layer sees of a memory model in which allocations are declared.
#include "test_drivers.hpp"

using namespace falx::test;

TEST_CASE("a launch costs the driver no more with ten thousand allocations", "[checked]") {
  sycl::queue queue;
  std::vector<unsigned*> all;
  while (all.size() < 10'000) all.push_back(sycl::malloc_device<unsigned>(1000, queue));
  const auto value = shared_array<unsigned>(queue, 1);
  const auto launch = [&] { step(queue, value.get(), 1).wait(); };
  CHECK(count_during(checking_layer, "pointers declared", launch) > 0);
  CHECK(count_during(checking_layer, "pointers declared", launch) == 0);
  CHECK(count_during(checking_layer, "pointers at launches", launch) < 20);
  for (unsigned* memory : all) sycl::free(memory, queue);
  CHECK(count_during(checking_layer, "pointers at launches", launch) <= 3);
}

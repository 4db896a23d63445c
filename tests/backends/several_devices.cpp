// All devices that the environment gives, in one program.
#include "test_drivers.hpp"

#include <random>

using namespace falx::test;

namespace {

/// With `apart`, each has a context of its own.
std::vector<sycl::queue> all_queues(bool apart = false) {
  std::vector<sycl::queue> queues;
  for (const sycl::device& device : sycl::device::get_devices())
    queues.push_back(apart ? sycl::queue(sycl::context(device), device) : sycl::queue(device));
  REQUIRE(queues.size() >= 2);
  return queues;
}

}  // namespace

TEST_CASE("the host, two OpenCL drivers and Level Zero are all there", "[every]") {
  std::multiset<sycl::backend> backends;
  for (const auto& platform : sycl::platform::get_platforms())
    backends.insert(platform.get_backend());
  CHECK(backends == std::multiset{sycl::backend::ext_falx_host, sycl::backend::opencl,
                                  sycl::backend::opencl, sycl::backend::ext_oneapi_level_zero});
}

TEST_CASE("parts of a buffer follow random commands from device to device", "[several]") {
  std::vector<sycl::queue> queues = all_queues(GENERATE(false, true));
  constexpr std::size_t part = 64;
  std::vector<unsigned> expected(4 * part, 1);
  sycl::buffer<unsigned> buffer(expected.begin(), expected.end());
  std::mt19937 random(11);  // NOLINT(bugprone-random-generator-seed): a test repeats.
  for (unsigned salt = 0; salt < 200; ++salt) {
    const std::size_t first = random() % 3 * part;
    const std::size_t count = (1 + random() % 2) * part;
    sycl::buffer<unsigned> some(buffer, sycl::id<1>(first), sycl::range<1>(count));
    step(queues[random() % queues.size()], some, salt);
    for (unsigned& value : std::span(expected).subspan(first, count)) value = stepped(value, salt);
  }
  CHECK(contents(buffer) == expected);
}

TEST_CASE("events order copies and kernels across devices, and nobody waits", "[several]") {
  std::vector<sycl::queue> queues = all_queues(GENERATE(false, true));
  // More than one piece of a copy through the host.
  constexpr std::size_t count = 2'500'000;
  std::vector<unsigned*> memories;
  memories.reserve(queues.size());
  for (const sycl::queue& queue : queues)
    memories.push_back(sycl::malloc_device<unsigned>(count, queue));

  Gate gate(queues.back());
  sycl::event last = queues.back().fill(memories[0], 7U, count, gate.event());
  unsigned expected = 7;
  // The copies are submitted to the source's queue, then the target's, then the next one.
  std::size_t at = 0;
  for (unsigned round = 0; round < 3 * queues.size(); ++round) {
    const std::size_t next = (at + 1) % queues.size();
    sycl::queue& copier = queues[(at + round / queues.size()) % queues.size()];
    last = copier.copy(memories[at], memories[next], count, last);
    last = step(queues[next], memories[next] + count - 1, round, {last});
    expected = stepped(expected, round);
    at = next;
  }
  sycl::buffer<unsigned> result(count);
  queues.back().submit([&](sycl::handler& h) {
    h.depends_on(last);
    h.copy(memories[at], sycl::accessor(result, h, sycl::write_only, sycl::no_init));
  });
  CHECK(!is_complete(last));
  gate.open();

  const std::vector<unsigned> values = contents(result);
  CHECK(values.back() == expected);
  CHECK(std::ranges::count(values, 7U) == count - 1);
  for (std::size_t i = 0; i < queues.size(); ++i) sycl::free(memories[i], queues[i]);
}

TEST_CASE("a buffer moves only when it must, and through the host only between contexts",
          "[moves]") {
  std::vector<sycl::queue> queues = all_queues();
  const bool is_apart = std::getenv("FALX_OPENCL_SHARED_CONTEXT") != nullptr;
  std::vector<unsigned> data(1000, 1);
  sycl::buffer buffer(data);
  const auto read_on = [&](sycl::queue& queue) {
    queue.submit([&](sycl::handler& h) {
      h.single_task([values = sycl::accessor(buffer, h, sycl::read_only)] { (void)values[0]; });
    });
    queue.wait();
  };
  const auto moves_during = [&](auto action) {
    std::array<std::size_t, 3> moves{};
    moves[0] = count_during(checking_layer, "bytes up", [&] {
      moves[1] = count_during(checking_layer, "bytes down", [&] {
        moves[2] = count_during(checking_layer, "bytes across", action);
      });
    });
    for (std::size_t& bytes : moves) bytes /= buffer.byte_size();
    return moves;
  };
  using Moves = std::array<std::size_t, 3>;
  CHECK(moves_during([&] { step(queues[0], buffer, 1).wait(); }) == Moves{1, 0, 0});
  CHECK(moves_during([&] { step(queues[0], buffer, 1).wait(); }) == Moves{0, 0, 0});
  CHECK(moves_during([&] { read_on(queues[1]); }) == (is_apart ? Moves{1, 1, 0} : Moves{0, 0, 1}));
  CHECK(moves_during([&] { std::ranges::for_each(queues, read_on); }) == Moves{0, 0, 0});
  CHECK(contents(buffer)[999] == stepped(stepped(1, 1), 1));
}

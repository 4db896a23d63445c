#include "support/runtime.hpp"

#include <atomic>
#include <random>
#include <thread>

using namespace falx::test;

namespace {

const sycl::property::queue::in_order in_order;

sycl::event step_on_host(sycl::queue& queue, unsigned* value, unsigned salt,
                         const std::vector<sycl::event>& after = {}) {
  return queue.submit([&](sycl::handler& h) {
    h.depends_on(after);
    h.host_task([=] { *value = stepped(*value, salt); });
  });
}

sycl::event throw_on_host(sycl::queue& queue, int thrown) {
  return queue.submit([&](sycl::handler& h) { h.host_task([thrown] { throw thrown; }); });
}

sycl::async_handler collect_into(std::vector<int>& caught) {
  return [&caught](const sycl::exception_list& errors) {
    for (const auto& error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (int thrown) {
        caught.push_back(thrown);
      }
    }
  };
}

}  // namespace

TEST_CASE("an in-order queue orders kernels, host tasks and empty groups", "[queue][smoke]") {
  sycl::queue queue(in_order);
  const auto value = shared_array<unsigned>(queue, 1);
  std::mt19937 random(1);
  unsigned expected = 0;
  for (unsigned salt = 0; salt < 300; ++salt) {
    if (random() % 3 == 0) queue.submit([](sycl::handler&) {});
    random() % 3 == 0 ? step_on_host(queue, value.get(), salt) : step(queue, value.get(), salt);
    expected = stepped(expected, salt);
  }
  queue.wait();
  CHECK(value[0] == expected);
}

TEST_CASE("events order commands across out-of-order queues", "[queue][smoke]") {
  std::vector<sycl::queue> queues{sycl::queue(), sycl::queue(), sycl::queue(in_order)};
  const auto value = shared_array<unsigned>(queues[0], 1);
  std::mt19937 random(2);
  unsigned expected = 0;
  sycl::event last;
  for (unsigned salt = 0; salt < 300; ++salt) {
    sycl::queue& queue = queues[random() % queues.size()];
    last = random() % 4 == 0 ? step_on_host(queue, value.get(), salt, {last})
                             : step(queue, value.get(), salt, {last});
    if (random() % 4 == 0) last = queues[0].prefetch(value.get(), sizeof(unsigned), last);
    expected = stepped(expected, salt);
  }
  last.wait();
  CHECK(value[0] == expected);
}

TEST_CASE("a held command blocks neither its submitter nor independent commands", "[queue]") {
  sycl::queue queue;
  const auto values = shared_array<unsigned>(queue, 2);
  Gate gate(queue);
  sycl::event held = step(queue, &values[0], 5, {gate.event()});
  step(queue, &values[1], 7).wait();
  step_on_host(queue, &values[1], 1).wait();

  CHECK(values[1] == 22);
  CHECK(!is_complete(held));
  CHECK(held.get_wait_list() == std::vector{gate.event()});
  gate.open();
  queue.wait();
  CHECK(is_complete(held));
  CHECK(values[0] == 5);
}

TEST_CASE("a long chain of held commands is released without recursion", "[queue]") {
  sycl::queue queue(in_order);
  Gate gate(queue);
  sycl::event last;
  for (int i = 0; i < 100'000; ++i) last = queue.submit([](sycl::handler&) {});
  CHECK(!is_complete(last));
  gate.open();
  last.wait();
  CHECK(is_complete(gate.event()));
}

TEST_CASE("threads share an in-order queue", "[queue]") {
  sycl::queue queue(in_order);
  const auto value = shared_array<unsigned>(queue, 1);
  std::vector<std::thread> threads(4);
  for (auto& thread : threads) {
    thread = std::thread([&, own = queue]() mutable {
      for (int i = 0; i < 50; ++i) {
        step(own, value.get(), 1);
        step_on_host(own, value.get(), 1);
        if (i % 7 == 0) own.wait();
      }
    });
  }
  for (auto& thread : threads) thread.join();
  queue.wait();

  unsigned expected = 0;
  for (int i = 0; i < 4 * 50 * 2; ++i) expected = stepped(expected, 1);
  CHECK(value[0] == expected);
}

TEST_CASE("commands outlive their queue", "[queue]") {
  sycl::queue other;
  const auto value = shared_array<unsigned>(other, 1);
  Gate gate(other);
  sycl::event end;
  {
    sycl::queue brief;
    end = step(brief, value.get(), 4, {gate.event()});
  }
  gate.open();
  end.wait();
  CHECK(value[0] == 4);
}

TEST_CASE("a host task may submit, wait, and own what cannot be copied", "[queue]") {
  sycl::queue queue;
  const auto value = shared_array<unsigned>(queue, 1);
  const auto witness = std::make_shared<int>();
  auto seen = std::optional<sycl::backend>();
  queue
      .submit([&](sycl::handler& h) {
        h.host_task([&, witness, salt = std::make_unique<unsigned>(9)](sycl::interop_handle ih) {
          seen = ih.get_backend();
          step(queue, value.get(), *salt).wait();
        });
      })
      .wait();
  CHECK(value[0] == 9);
  CHECK(seen == queue.get_backend());
  CHECK(witness.use_count() == 1);
}

TEST_CASE("events compare by their command", "[queue]") {
  sycl::queue queue;
  const auto value = shared_array<unsigned>(queue, 1);
  const sycl::event first = step(queue, value.get(), 1);
  const std::vector events{first, step(queue, value.get(), 1, {first}),
                           queue.submit([](sycl::handler&) {})};
  CHECK(events[0] == first);
  CHECK(std::hash<sycl::event>()(events[0]) == std::hash<sycl::event>()(first));
  CHECK(events[0] != events[1]);
  CHECK(events[1] != events[2]);
  sycl::event::wait(events);
  CHECK(std::all_of(events.begin(), events.end(), is_complete));
  CHECK(is_complete(sycl::event()));
}

TEST_CASE("profiled events have times in order", "[queue][smoke]") {
  namespace profiling = sycl::info::event_profiling;
  sycl::queue queue({in_order, sycl::property::queue::enable_profiling()});
  const auto values = shared_array<unsigned>(queue, 2);
  const sycl::event events[] = {step(queue, &values[0], 1), queue.copy(&values[0], &values[1], 1),
                                step_on_host(queue, &values[1], 1),
                                queue.submit([](sycl::handler&) {})};
  for (const sycl::event& event : events) {
    const auto submitted = event.get_profiling_info<profiling::command_submit>();
    const auto started = event.get_profiling_info<profiling::command_start>();
    CHECK(0 < submitted);
    CHECK(submitted <= started);
    CHECK(started <= event.get_profiling_info<profiling::command_end>());
  }
  CHECK(values[1] == 4);

  sycl::queue plain;
  check_error(sycl::errc::invalid, {"enable_profiling"},
              [&] { step(plain, &values[0], 1).get_profiling_info<profiling::command_end>(); });
}

TEST_CASE("each asynchronous error reaches the nearest handler once", "[queue][smoke]") {
  std::vector<int> by_queue;
  std::vector<int> by_context;
  const sycl::context context(collect_into(by_context));
  sycl::queue own(context, sycl::device(), collect_into(by_queue));

  throw_on_host(own, 1).wait();
  CHECK(by_queue.empty());
  own.throw_asynchronous();
  throw_on_host(own, 2).wait_and_throw();
  throw_on_host(own, 3);
  own.wait_and_throw();
  own.wait_and_throw();
  CHECK(by_queue == std::vector{1, 2, 3});

  {
    sycl::queue bare(context, sycl::device());
    throw_on_host(bare, 4).wait();
  }
  CHECK(by_context == std::vector{4});
}

TEST_CASE("a command group that throws submits nothing", "[queue]") {
  sycl::queue queue(in_order);
  const auto value = shared_array<unsigned>(queue, 1);
  check_error(sycl::errc::invalid, {"one action", "host_task after memset"}, [&] {
    queue.submit([&](sycl::handler& h) {
      h.memset(value.get(), 1, sizeof(unsigned));
      h.host_task([] {});
    });
  });
  step(queue, value.get(), 2).wait();
  CHECK(value[0] == 2);
}

TEST_CASE("a queue is empty once all its commands are complete", "[queue]") {
  sycl::queue queue;
  const auto value = shared_array<unsigned>(queue, 1);
  CHECK(queue.khr_empty());
  Gate gate(queue);
  step(queue, value.get(), 5, {gate.event()});
  CHECK(!queue.khr_empty());

  gate.open();
  queue.khr_flush();
  while (!queue.khr_empty()) std::this_thread::yield();
  CHECK(value[0] == 5);
}

TEST_CASE("an event delivers the errors of the queues that it depends on", "[queue]") {
  std::size_t errors = 0;
  sycl::queue failing([&](const sycl::exception_list& list) { errors += list.size(); });
  sycl::queue middle;
  sycl::queue last;
  const auto value = shared_array<unsigned>(last, 1);
  const sycl::event failure = failing.submit(
      [](sycl::handler& h) { h.host_task([] { throw std::runtime_error("upstream"); }); });
  step(last, value.get(), 2, {step(middle, value.get(), 1, {failure})}).wait_and_throw();
  CHECK(errors == 1);
}

TEST_CASE("only copies of an event are equal", "[queue]") {
  const sycl::event first;
  const sycl::event second;
  CHECK(first != second);
  CHECK(first == sycl::event(first));
}

TEST_CASE("a host task's start is known while it runs", "[queue]") {
  namespace moment = sycl::info::event_profiling;
  sycl::queue queue{sycl::property::queue::enable_profiling()};
  Gate gate(queue);
  const std::uint64_t start = gate.event().get_profiling_info<moment::command_start>();
  CHECK(start >= gate.event().get_profiling_info<moment::command_submit>());
  gate.open();
  CHECK(gate.event().get_profiling_info<moment::command_end>() >= start);
  CHECK(gate.event().get_profiling_info<moment::command_start>() == start);
}

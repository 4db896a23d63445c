#include "support/kernel_checks.hpp"

using namespace falx::test;
using sycl::memory_order, sycl::memory_scope;

namespace {

template <typename T>
using Atomic = sycl::atomic_ref<T, memory_order::relaxed, memory_scope::device>;

template <typename T>
void check_arithmetic(Checks& check, T& object) {
  const sycl::atomic_ref<T, memory_order::acq_rel, memory_scope::device> atomic(object);
  atomic = 10;
  check(atomic.exchange(20) == 10 && atomic.fetch_add(5) == 20 && atomic.fetch_sub(1) == 25);
  check((atomic += 6) == 30 && (atomic -= 10) == 20);
  // For an unsigned type -1 is the largest value.
  check(atomic.fetch_min(T(-1)) == 20 && atomic.fetch_max(T(-2)) == std::min(T(20), T(-1)));
  check(atomic.exchange(1) == std::max(T(-2), std::min(T(20), T(-1))));

  T expected = 2;
  check(!atomic.compare_exchange_strong(expected, 3) && expected == 1);
  check(atomic.compare_exchange_strong(expected, 12, memory_order::release, memory_order::acquire));
  check(atomic.load() == 12);
  if constexpr (std::is_integral_v<T>) {
    check((atomic |= 3) == 15 && (atomic &= 6) == 6 && (atomic ^= 5) == 3);
    check(atomic++ == 3);
    check(--atomic == 3);
  }
}

}  // namespace

TEST_CASE("each atomic operation returns and leaves the right value", "[atomic]") {
  struct Objects {
    int signed_32;
    unsigned unsigned_32;
    long long signed_64;
    float real;
    short* pointer;
    short elements[8];
  };
  sycl::queue queue;
  if (!queue.get_device().has(sycl::aspect::atomic64)) return;
  auto objects = shared_vector<Objects>(queue, 1);
  check_each_item(queue, sycl::nd_range<1>(1, 1), [all = objects.data()](Checks& check, auto) {
    check_arithmetic(check, all->signed_32);
    check_arithmetic(check, all->unsigned_32);
    check_arithmetic(check, all->signed_64);
    check_arithmetic(check, all->real);
    sycl::atomic_fence(memory_order::acq_rel, memory_scope::device);

    const Atomic<short*> pointer(all->pointer);
    pointer.store(all->elements);
    check((pointer += 5) == all->elements + 5 && pointer.fetch_sub(2) == all->elements + 5);
    check(++pointer == all->elements + 4);
    check(pointer.load() == all->elements + 4);
  });
}

TEST_CASE("no atomic update is lost under contention", "[atomic][smoke]") {
  struct Totals {
    int tickets, by_exchange, least;
    float sum;
  };
  constexpr int items = 4096;
  sycl::queue queue;
  auto totals = shared_vector<Totals>(queue, 1);
  auto taken = shared_vector<int>(queue, items);

  queue
      .parallel_for(sycl::range(items),
                    [all = totals.data(), seats = taken.data()](int i) {
                      seats[Atomic<int>(all->tickets)++] += 1;
                      Atomic<int>(all->least).fetch_min(-i);
                      Atomic<float>(all->sum) += 0.5F;
                      const Atomic<int> counter(all->by_exchange);
                      int seen = counter.load();
                      while (!counter.compare_exchange_weak(seen, seen + 2)) {
                      }
                    })
      .wait_and_throw();

  CHECK(std::count(taken.begin(), taken.end(), 1) == items);
  CHECK(totals[0].by_exchange == 2 * items);
  CHECK(totals[0].least == 1 - items);
  CHECK(totals[0].sum == 0.5F * items);
}

TEST_CASE("the deprecated atomic works in global and local memory", "[atomic]") {
  sycl::queue queue;
  auto values = shared_vector<int>(queue, 2);
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<int> count(1, handler);
    handler.parallel_for(sycl::nd_range<1>(64, 16), [=, out = values.data()](auto item) {
      sycl::atomic<int, sycl::access::address_space::local_space> local(count.get_pointer());
      if (item.get_group().leader()) local.store(100);
      item.barrier();
      sycl::atomic_fetch_sub(local, 2);
      item.barrier();
      sycl::atomic<int>(sycl::global_ptr<int>(out)).fetch_add(sycl::atomic_load(local));
      sycl::atomic<int> first(sycl::global_ptr<int>(out + 1));
      int expected = 0;
      if (sycl::atomic_compare_exchange_strong(first, expected, 8)) first.fetch_xor(1);
    });
  });
  queue.wait_and_throw();
  CHECK(values[0] == 64 * (100 - 2 * 16));
  CHECK(values[1] == 9);
}

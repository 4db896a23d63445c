// RUN: not falx++ -c -ferror-limit=0 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <sycl/sycl.hpp>

struct Counted {
  Counted() = default;
  Counted(const Counted& other) : value{other.value} {}
  int value = 0;
};
struct Promised : Counted {};
template <>
struct sycl::is_device_copyable<Promised> : std::true_type {};

struct Inputs {
  sycl::accessor<int> values;
  sycl::local_accessor<int> tile;
};

struct WithVector {
  // CHECK-DAG: captures.cpp:[[@LINE+1]]:{{.*}} error: {{.*}} of type 'std::vector<int>', which is not
  std::vector<int> weights;
  int* out;
  void operator()() const { *out = weights[0]; }
};

struct WithDestructor {
  ~WithDestructor() { out = nullptr; }
  int* out;
  void operator()() const { *out = 1; }
};

void refused(sycl::queue& queue, int* out, Counted counted, sycl::buffer<int> buffer) {
  int total = 0;
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot capture 'total' by reference
  queue.single_task([&] { ++total; });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a kernel cannot capture 'out' by reference
  const auto store = [&](int value) { *out = value; };
  queue.parallel_for(4, sycl::reduction(out, std::plus<>{}), [=](int i, auto&) { store(i); });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}} of type 'Counted', which is not device-copyable
  queue.single_task([=] { *out = counted.value; });
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}} of type 'sycl::buffer<int>', which is not
  queue.single_task([=] { *out = buffer.size(); });
  queue.single_task(WithVector{{1}, out});
}

void accepted(sycl::handler& h, int* out, int& in_usm, Promised promised, Inputs inputs,
              std::optional<Promised> maybe, std::tuple<int, sycl::accessor<int>> pair) {
  h.single_task([&in_usm] { in_usm = 1; });
  h.single_task([=] { *out = promised.value + maybe->value + std::get<1>(pair)[0]; });
  h.single_task([=] { inputs.values[0] = inputs.tile[0]; });
  h.single_task(WithDestructor{out});
}

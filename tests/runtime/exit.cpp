// A program may end at any moment, and may use SYCL while it does.
// RUN: falx++ -O1 %s -o %t
// RUN: %t pending | FileCheck %s --check-prefixes=PENDING,STATIC
// RUN: %t held | FileCheck %s --check-prefix=STATIC --implicit-check-not=task
// RUN: %t in-task | FileCheck %s --check-prefix=STATIC
// RUN: %t fork | FileCheck %s --check-prefixes=FORK,STATIC
// RUN: not --crash %t unhandled 2>&1 | FileCheck %s --check-prefix=UNHANDLED
#include <sycl/sycl.hpp>

#include <sys/wait.h>
#include <unistd.h>

namespace {

void add_one(sycl::queue& queue, sycl::buffer<int>& buffer) {
  queue.submit([&](sycl::handler& h) {
    sycl::accessor value(buffer, h);
    h.single_task([=] { ++value[0]; });
  });
}

template <typename Task>
void on_host(sycl::queue& queue, Task task) {
  queue.submit([&](sycl::handler& h) { h.host_task(task); });
}

/// Is made before the runtime's first use, and so is destroyed after all that the runtime made.
struct Static {
  std::optional<sycl::queue> queue;

  ~Static() {
    if (!queue) return;
    int value = 41;
    {
      sycl::buffer<int> buffer(&value, 1);
      add_one(*queue, buffer);
    }
    std::printf("static: %d\n", value);
  }
} last;

}  // namespace

int main(int, char** argv) {
  last.queue.emplace();
  const std::string scenario = argv[1];
  sycl::queue queue{sycl::property::queue::in_order()};
  sycl::buffer<int> buffer(1);
  sycl::host_accessor{buffer}[0] = 0;
  add_one(queue, buffer);

  if (scenario == "pending") {
    on_host(queue, [] { usleep(50'000); });
    for (int i = 0; i < 99; ++i) add_one(queue, buffer);
    queue.submit([&](sycl::handler& h) {
      sycl::accessor value(buffer, h, sycl::read_only_host_task);
      h.host_task([=] { std::printf("last task: %d\n", value[0]); });
    });
    // PENDING: last task: 100
  } else if (scenario == "held") {
    const sycl::host_accessor never_released(buffer);
    add_one(queue, buffer);
    on_host(queue, [] { std::puts("held task"); });
    std::exit(0);
  } else if (scenario == "in-task") {
    on_host(queue, [] { std::exit(0); });
    queue.wait();
  } else if (scenario == "fork") {
    on_host(queue, [] { usleep(50'000); });
    if (fork() == 0) {
      new (&last) Static;
      std::exit(3);
    }
    int status = 0;
    wait(&status);
    std::printf("child: %d\n", WEXITSTATUS(status));
    // FORK: child: 3
  } else if (scenario == "unhandled") {
    on_host(queue, [] { throw std::runtime_error("from the task"); });
    queue.wait_and_throw();
    // UNHANDLED: unhandled asynchronous error: from the task
    // UNHANDLED-NEXT: async_handler
  }
  // STATIC: static: 42
}

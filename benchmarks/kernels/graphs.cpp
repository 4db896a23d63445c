// Graph traversal.
#include "kernels/sparse_pattern.hpp"
#include "worker/benchmark.hpp"

namespace bench {
namespace {

/// Breadth-first search, with a launch for each level and a flag that the host reads back.
Workload bfs(Device& device) {
  const int n = at_run_time(200'003);
  const SparsePattern graph = random_pattern(device, n, 12, n);
  int* level = device.allocate<int>(n);
  int* grew = device.allocate<int>(1);
  const sycl::nd_range<1> vertices(round_up(n, 256), 256);
  using Atomic = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;
  const auto run = [=, &device] {
    device.queue.fill(level, -1, n);
    device.queue.memset(level, 0, sizeof(int));
    for (int depth = 0, more = 1; more; ++depth) {
      device.queue.memset(grew, 0, sizeof(int));
      device.queue.parallel_for(vertices, [=](sycl::nd_item<1> item) {
        const int vertex = item.get_global_id(0);
        if (vertex >= n || Atomic{level[vertex]}.load() != depth) return;
        for (int edge = graph.row_starts[vertex]; edge < graph.row_starts[vertex + 1]; ++edge) {
          const Atomic neighbor{level[graph.columns[edge]]};
          if (neighbor.load() < 0) {
            neighbor.store(depth + 1);
            Atomic{*grew}.store(1);
          }
        }
      });
      device.queue.memcpy(&more, grew, sizeof(int)).wait();
    }
  };
  return {{4.0 * graph.entries + 8.0 * n, 8.0 * n, 2.0 * graph.entries, Arithmetic::int32},
          {},
          device.output<int>(level, n),
          run};
}

/// The shortest paths between all pairs of vertices, with a launch for each vertex.
Workload floyd_warshall(Device& device) {
  const unsigned n = device.size(256U, 2048U);
  std::vector<unsigned> lengths = random_values(n * n, 1U, 1000U);
  for (unsigned i = 0; i < n; ++i) lengths[i * n + i] = 0;
  const unsigned* edges = device.upload(lengths);
  auto* distance = device.allocate<unsigned>(n * n);
  const auto run = [=, &device] {
    device.queue.memcpy(distance, edges, n * n * sizeof(unsigned));
    for (unsigned via = 0; via < n; ++via) {
      device.queue.parallel_for(sycl::nd_range<2>{{n, n}, {16, 16}}, [=](sycl::nd_item<2> item) {
        const unsigned from = item.get_global_id(0);
        const unsigned to = item.get_global_id(1);
        const unsigned detour = distance[from * n + via] + distance[via * n + to];
        if (detour < distance[from * n + to]) distance[from * n + to] = detour;
      });
    }
  };
  return {{4.0 * n * n * n, 4.0 * n * n, 2.0 * n * n * n, Arithmetic::int32},
          {},
          device.output<unsigned>(distance, n * n),
          run,
          [=] { twin_floyd_warshall(distance, edges, n); }};
}

const Kind kind{"graphs", {{"bfs", bfs}, {"floyd_warshall", floyd_warshall}}};

}  // namespace
}  // namespace bench

// Heat flows through a plate whose rows are shared out among MPI's ranks. They send their edge rows
// straight from USM. Rank 0 then does the whole plate alone, and compares.
#include <mpi.h>
#include <sycl/sycl.hpp>

#include <cstdio>
#include <vector>

namespace {

constexpr int columns = 512;
constexpr int rows_of_rank = 128;
constexpr int steps = 300;

using Rows = std::vector<double, sycl::usm_allocator<double, sycl::usm::alloc::shared>>;

/// A plate has one more row at either end, for the edge of its neighbour.
void exchange_edges(Rows& plate, int rows, MPI_Comm ranks) {
  int rank = 0;
  int count = 0;
  MPI_Comm_rank(ranks, &rank);
  MPI_Comm_size(ranks, &count);
  const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  const int below = rank + 1 < count ? rank + 1 : MPI_PROC_NULL;
  const auto pass = [&](std::size_t sent, int to, std::size_t received, int from) {
    MPI_Sendrecv(&plate[sent * columns], columns, MPI_DOUBLE, to, 0, &plate[received * columns],
                 columns, MPI_DOUBLE, from, 0, ranks, MPI_STATUS_IGNORE);
  };
  pass(1, above, rows + 1, below);
  pass(rows, below, 0, above);
}

Rows simulate(sycl::queue& queue, int first_row, int rows, MPI_Comm ranks) {
  Rows now((rows + std::size_t{2}) * columns, 0, queue);
  for (int cell = 0; cell < rows * columns; ++cell)
    now[columns + cell] = ((first_row * columns) + cell) % 97;
  Rows next = now;
  for (int step = 0; step < steps; ++step) {
    exchange_edges(now, rows, ranks);
    const auto relax = [in = now.data(), out = next.data()](sycl::id<2> at) {
      const std::size_t i = ((at[0] + 1) * columns) + at[1] + 1;
      out[i] = (in[i - 1] + in[i + 1] + in[i - columns] + in[i + columns]) / 4;
    };
    queue.parallel_for(sycl::range<2>(rows, columns - 2), relax).wait_and_throw();
    now.swap(next);
  }
  return now;
}

bool run() {
  int rank = 0;
  int count = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  sycl::queue queue;
  std::printf("Rank %d has %u compute units\n", rank,
              queue.get_device().get_info<sycl::info::device::max_compute_units>());

  constexpr int cells = rows_of_rank * columns;
  const Rows own = simulate(queue, rank * rows_of_rank, rows_of_rank, MPI_COMM_WORLD);
  std::vector<double> whole(rank == 0 ? std::size_t{cells} * count : 0);
  MPI_Gather(&own[columns], cells, MPI_DOUBLE, whole.data(), cells, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  if (rank != 0) return true;

  const Rows alone = simulate(queue, 0, count * rows_of_rank, MPI_COMM_SELF);
  const bool right = std::equal(whole.begin(), whole.end(), &alone[columns]);
  std::printf("Result: %s\n", right ? "the same as on one rank" : "WRONG");
  return right;
}

}  // namespace

int main(int argc, char** argv) try {
  MPI_Init(&argc, &argv);
  const bool right = run();
  MPI_Finalize();
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return MPI_Abort(MPI_COMM_WORLD, 1);
}

#include <omp.h>

#include <cstdio>

int last_square();
const char* compiler_of_plain();

int main() {
  int thread_numbers = 0;
#pragma omp parallel num_threads(3) reduction(+ : thread_numbers)
  thread_numbers += omp_get_thread_num();
  std::printf("%d %s %d\n", last_square(), compiler_of_plain(), thread_numbers);
}

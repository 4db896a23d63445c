#!/usr/bin/env bash
# Runs random graphs and the ends of a program's life on a runtime that is built with sanitizers.
# Usage: sanitized.sh BUILD SANITIZERS [SECONDS]. With SECONDS it goes on with new seeds that long.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/../tools/common.sh"
tree=$build/tests/robustness/${2%,*}
flags=("-fsanitize=$2" -fno-sanitize-recover=all -gline-tables-only)

cmake -S "$sources/../.." -B "$tree" -G Ninja --log-level=ERROR -DFALX_BUILD_TESTS=OFF \
  -DCMAKE_BUILD_TYPE=Sanitized -DCMAKE_CXX_FLAGS="${flags[*]}" >/dev/null
cmake --build "$tree" --target falx-host --parallel 1 | sed "/^\[/d"
ln -sf "$build/bin/falx-jit" "$tree/bin"
"$build/bin/falx++" -std=c++20 "${flags[@]}" "$sources/random_graphs.cpp" -o graphs
"$build/bin/falx++" "${flags[@]}" "$sources/../runtime/exit.cpp" -o endings

export LD_LIBRARY_PATH=$tree/lib FALX_BACKEND=host FALX_THREADS=4
contains "$(ldd graphs)" "$tree/lib/libfalx.so"
contains "$(nm --dynamic "$tree/lib/libfalx.so")" san_
for scenario in pending in-task; do
  output=$(./endings $scenario)
  contains "$output" "static: 42"
done
# A forked child has lost the threads that knew where their memory is.
output=$(ASAN_OPTIONS=detect_leaks=0 ./endings fork)
contains "$output" "child: 3"

seed=0 end=$((SECONDS + ${3:-0}))
while :; do
  for executor in compiled fibers; do FALX_HOST_EXECUTOR=$executor timeout 300 ./graphs $((seed += 10)) 10; done
  ((SECONDS < end)) || break
done
echo "$seed seeds passed"

#!/usr/bin/env bash
# Ranks on one machine keep to their cores, and compile each kernel once between them.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"

pkg-config --cflags --libs mpich | xargs "$build/bin/falx++" -O2 "$examples/mpi/stencil.cpp" -o stencil

# falx-jit passes its standard error on to this file, and prints "emit" once for each compilation.
wrap_compiler 'exec 2>>passes'
output=$(FALX_PRINT_PASSES="time" mpiexec.mpich -n 4 -bind-to hwthread:1 ./stencil)
contains "$output" "the same as on one rank"
equal "$(grep -c 'has 1 compute units' <<<"$output")" 4
# A specialized form may still be on its way.
compilations=$(grep -c ' emit took' passes)
((compilations >= 1 && compilations <= $(count_files "$FALX_CACHE_DIR/host") + 1)) ||
  fail "$compilations compilations"

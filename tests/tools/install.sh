#!/usr/bin/env bash
# An installed tree works after it has been moved.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"

cmake --install "$build" --prefix first >/dev/null
prefix="$scratch/moved to/a café"
mkdir "moved to"
mv first "$prefix"

contains "$("$prefix/bin/falx-info")" "Falx host"

"$prefix/bin/falx++" -O2 "$sources/consumer/program.cpp" -o program
contains "$(ldd program)" "$prefix/"
equal "$(./program)" "$all_right"

# The project keeps its own compiler, and its kernels are compiled all the same.
CXX=g++ cmake -S "$sources/consumer" -B consumer -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build consumer
equal "$(consumer/program)" "$all_right"
equal "$("$prefix/bin/falx-jit" --emit llvm consumer/program -o kernels | wc -l)" 3

rm -r "$prefix"

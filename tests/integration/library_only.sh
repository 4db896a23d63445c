#!/usr/bin/env bash
# Headers and library alone, with g++, and beside objects that falx++ has compiled.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"
install_falx
unset FALX_BACKEND
export LD_LIBRARY_PATH=$build/tests/drivers/cuda FALX_DEVICE=0

# pkg-config quotes spaces for a shell.
gxx() { PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs falx | xargs g++ -Wall -Werror "$@"; }

gxx "$examples/vector_sum.cpp" -o sum
contains "$(./sum)" correct
gxx -O2 "$examples/vector_sum.cpp" -o sum
contains "$(./sum)" correct
[[ $(uname -m) != x86_64 ]] || contains "$(objdump -d sum)" %ymm
gxx -O2 "$sources/inputs/rows.cpp" -o rows
equal "$(./rows)" checked
[[ $(uname -m) != x86_64 ]] || contains "$(objdump -d rows | grep vsqrtps)" %ymm
FALX_BACKEND=cuda refused "built without falx++" ./sum

gxx -c "$sources/inputs/both_parts.cpp" -o main.o
for level in -O0 -O2; do
  gxx -c $level -DNAME=plain "$sources/inputs/part.cpp" -o plain.o
  falx++ -c $level -DNAME=compiled "$sources/inputs/part.cpp" -o compiled.o
  gxx main.o plain.o compiled.o -o first
  falx++ compiled.o plain.o main.o -o second
  for program in first second; do
    equal "$(./$program)" "3 6 several"
    equal "$(FALX_EXPLAIN=1 ./$program 2>&1 | grep -c 'lambda at part.cpp')" 1
  done
done

gxx -DNAME=compiled "$sources/inputs/part.cpp" main.o plain.o -o neither
equal "$(./neither)" "3 6 one"

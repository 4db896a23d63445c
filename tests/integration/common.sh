#!/usr/bin/env bash
# Each script meets Falx as a new user does: installed, then moved to a path with spaces.
# shellcheck disable=SC2034
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/../tools/common.sh"

checkout=$(realpath "$sources/../..")
examples=$checkout/examples

install_falx() {
  cmake --install "$build" --prefix first >/dev/null
  prefix="$scratch/moved to/a café"
  mkdir "moved to"
  mv first "$prefix"
  PATH=$prefix/bin:$PATH
  trap 'rm -rf "$prefix"' EXIT
}

# kernels_in FILE: how many kernels have an image there.
kernels_in() { "$build/bin/falx-jit" --emit llvm "$1" -o "$scratch/kernels" | wc -l; }

build_shipped_program() {
  falx++ -O2 -shared -fPIC "$sources/inputs/triple.cpp" -o libtriple.so
  falx++ -O2 "$sources/inputs/shipped.cpp" -L. -ltriple -Wl,-rpath,"$PWD" -o app
}

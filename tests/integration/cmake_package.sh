#!/usr/bin/env bash
# find_package(Falx), in projects that have another compiler or falx++ itself.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"
install_falx
cp -r "$sources/project" "my project"

# build COMPILER GENERATOR OUTPUT [OPTION...]
build() {
  CXX=$1 cmake -S "my project" -B "$1" -G "$2" -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:4}" >/dev/null
  cmake --build "$1"
  equal "$("$1/app")" "$3"
  equal "$(kernels_in "$1/app")" 1
}

build g++ Ninja "147 g++ 3" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
build clang++-22 "Unix Makefiles" "98 clang++ 3" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
  -DCMAKE_CXX_FLAGS="-idirafter '$prefix/lib/falx/openmp' -L '$prefix/lib/falx/openmp'"
build falx++ Ninja "98 falx++ 3"

for compiler in g++ clang++-22; do
  log=$(clangd-22 --check="my project/squares.cpp" --check-lines=1 --compile-commands-dir=$compiler 2>&1) ||
    fail "$log"
done

cmake --install g++ --prefix squares >/dev/null
CXX=g++ cmake -S "my project/user" -B user -DCMAKE_PREFIX_PATH="$prefix;$PWD/squares" >/dev/null
cmake --build user
user/user

sed -i 's/= 0/= 1/' "my project/offset.hpp"
build g++ Ninja "148 g++ 3"
build clang++-22 "Unix Makefiles" "99 clang++ 3"

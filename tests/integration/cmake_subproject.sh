#!/usr/bin/env bash
# add_subdirectory and FetchContent. With a second argument Falx is built too, which takes minutes.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"

mkdir repository
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
  tar -C "$checkout" -c --null -T - | tar -C repository -x
git -C repository init -q -b main
git -C repository add .
git -C repository -c user.name=test -c user.email=test commit -qm test

export CXX=g++
cmake -S "$sources/project" -B added -G "Unix Makefiles" -DFALX_SOURCE="$PWD/repository" >/dev/null
contains "$(cat added/CMakeFiles/squares.dir/build.make)" "falx-build/tree/bin/falx++ --falx-launcher"
contains "$(cat added/CMakeCache.txt)" $'CMAKE_BUILD_TYPE:STRING=\n'
cmake -S "$sources/project" -B fetched -G Ninja -DFALX_REPOSITORY="file://$PWD/repository" >/dev/null

if (($# > 1)); then
  check_build() {
    cmake --build fetched
    equal "$(fetched/app)" "98 g++ 3"
    equal "$(kernels_in fetched/app)" 1
  }
  check_build
  # The same folders through add_subdirectory, so that not all of Falx is compiled again.
  rm -r fetched/app fetched/CMakeFiles/{app,squares}.dir fetched/_deps/falx-build/tree/bin/falx++ \
    fetched/_deps/falx-build/falx-build-prefix/src/falx-build-stamp/falx-build-build
  cmake fetched -DFALX_REPOSITORY= -DFALX_SOURCE="$PWD/fetched/_deps/falx-src" >/dev/null
  check_build
  rm -r fetched
fi

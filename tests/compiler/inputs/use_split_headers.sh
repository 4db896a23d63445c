#!/usr/bin/env bash
# Compiles the `USE HEADER: STATEMENTS` rows of a file, each with no other header.
set -euo pipefail

sed -n 's/^USE //p' "$1" | while IFS=: read -r header statements; do
  echo "$header"
  falx++ -fsyntax-only -w -x c++ - <<SOURCE
#include <sycl/khr/split_headers/$header.hpp>
static_assert(SYCL_KHR_SPLIT_HEADERS == 1);
using namespace sycl;
void use() { $statements }
SOURCE
done

#!/usr/bin/env bash
# Sourced by each script, whose first argument is the build folder.
# shellcheck disable=SC2034
set -euo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR

build=$1
sources=$(cd "$(dirname "$0")" && pwd)
program=$build/tests/tools/program
all_right=$'sines: right\nones: right\ntwos: right'

scratch=$build/tests/tools/scratch/$(basename "$0" .sh)${2:+-$2}
rm -rf "$scratch"
mkdir -p "$scratch"
cd "$scratch"
export FALX_CACHE_DIR="$scratch/code cache"

fail() {
  echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
  exit 1
}

equal() { [[ $1 == "$2" ]] || fail "expected '$2', got '$1'"; }

contains() { [[ $1 == *"$2"* ]] || fail "expected '$2' in '$1'"; }

count_files() { find "$1" -type f | wc -l; }

# refused TEXT COMMAND...: the command fails without crashing, and says TEXT.
refused() {
  local output status=0
  output=$("${@:2}" 2>&1) || status=$?
  equal "$status" 1
  contains "$output" "$1"
}

# overwrite FILE OFFSET BYTES
overwrite() { printf '%s' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

# Makes programs use a copy of the runtime whose falx-jit is a script. That adds a line to `starts`,
# runs the given commands, and becomes the real one.
wrap_compiler() {
  mkdir -p tree/bin tree/lib/falx
  cp -P "$build"/lib/libfalx.so* tree/lib
  cp "$build"/lib/falx/libfalx-*.so tree/lib/falx
  printf '#!/bin/bash\ncd %q\necho >>starts\n%s\nexec %q "$@"\n' \
    "$scratch" "$1" "$build/bin/falx-jit" >tree/bin/falx-jit
  chmod +x tree/bin/falx-jit
  export LD_LIBRARY_PATH=$scratch/tree/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  : >starts
}

# expect_starts COUNT: the program runs right, and starts falx-jit that often.
expect_starts() {
  : >starts
  equal "$("$program")" "$all_right"
  equal "$(wc -l <starts)" "$1"
}

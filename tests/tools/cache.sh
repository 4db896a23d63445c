#!/usr/bin/env bash
# The code cache saves compilations, and never gives wrong code.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"
wrap_compiler ""
entries=$FALX_CACHE_DIR/host

# One process serves a cold run, and a warm run starts none.
expect_starts 1
equal "$(count_files "$entries")" 3
equal "$(stat -c %a "$entries")" 700
expect_starts 0

# Only the kernel with a sine needs SLEEF.
equal "$(readelf --dynamic "$entries"/* | grep -c 'NEEDED.*libsleef')" 1

# Damaged entries are rebuilt: cut short, changed, empty, or holding another kernel.
files=("$entries"/*)
truncate --size 1000 "${files[0]}"
overwrite "${files[1]}" 700 damage
: >"${files[2]}"
expect_starts 1
cp "${files[0]}" "${files[1]}"
expect_starts 1
expect_starts 0

# Another instruction set or another compiler has entries of its own.
FALX_HOST_ISA=SSE2 expect_starts 1
touch --date yesterday tree/bin/falx-jit
expect_starts 1
equal "$(count_files "$entries")" 9

# A folder that others can write to is not trusted.
chmod go+w "$entries"
expect_starts 1

# Programs work with no folder at all.
touch file
FALX_CACHE_DIR=$scratch/file/cache expect_starts 1
FALX_CACHE_DIR='' XDG_CACHE_HOME='' HOME='' expect_starts 1

FALX_CACHE_DIR='' XDG_CACHE_HOME=$scratch/xdg expect_starts 1
equal "$(count_files xdg/falx/host)" 3

# Programs may fill one cache at the same time.
for run in 1 2 3 4; do FALX_CACHE_DIR=$scratch/shared "$program" >"output$run" & done
wait
for run in 1 2 3 4; do equal "$(<"output$run")" "$all_right"; done
equal "$(count_files shared/host)" 3

#!/usr/bin/env bash
# falx-jit keeps out of the program's way, and its failures become exceptions.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"

# It gets none of the program's descriptors.
wrap_compiler '[[ -e /dev/fd/9 || ! /dev/stdout -ef /dev/null || ! -S /dev/fd/3 ]] && exit 1'
expect_starts 1 9>held_open

# When it dies, that kernel fails and the next one starts it again.
wrap_compiler 'mkdir died_once && exit 0'
output=$("$program")
contains "$output" "sines: falx: falx-jit crashed or was killed while compiling '"
contains "$output" $'\nones: right\ntwos: right'
equal "$(wc -l <starts)" 2

wrap_compiler 'exit 127'
contains "$("$program")" "exited with status 127"

rm tree/bin/falx-jit
contains "$("$program")" "cannot start the kernel compiler '$scratch/tree/bin/falx-jit': No such file"

# The fiber executor needs no compiler, but it does need the host's copy of each kernel.
contains "$(FALX_HOST_EXECUTOR=fibers "$program")" "-ffalx-keep-host-kernels"

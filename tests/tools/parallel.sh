#!/usr/bin/env bash
# Kernels that are queued together compile at once, and keep their order.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"
export FALX_THREADS=2
"$build/bin/falx++" "$sources/parallel.cpp" -o parallel

wrap_compiler 'echo $$ >>groups'
mkfifo go said
./parallel <go >said &
exec 4>go 5<said

# With the compiler of the first kernel stopped, submitting goes on, and another compiler starts.
read -r -t 60 -u 5
first=$(<groups)
kill -STOP -- "-$first"
trap 'kill -CONT -- "-$first" 2>/dev/null || true' EXIT
echo >&4
read -r -t 60 -u 5
equal "$REPLY" queued
timeout 60 bash -c "until ((\$(wc -l <starts) == 2)); do sleep 0.05; done"

kill -CONT -- "-$first"
read -r -t 60 -u 5
equal "$REPLY" 1231

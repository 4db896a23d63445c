#!/usr/bin/env bash
# A shipped folder runs without the Falx that made it.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"
install_falx
build_shipped_program

falx-ship app -o "all of it" --backends Host,opencl,cuda --sm 75,90 --group-size 64
falx-ship app -o newest --backends host,cuda --cpu x86-64-v4 --sm 100
refused "is there already" falx-ship app -o newest
refused "Use some of: host" falx-ship app -o none --backends metal
refused "x86-64-v3" falx-ship app -o none --cpu pentium
[[ ! -e none ]] || fail "a refusal left a folder"
rm -r "$prefix" libtriple.so
mv "all of it" "moved again"

for isa in native sse2; do equal "$(FALX_HOST_ISA=$isa "moved again/app")" "199 48"; done
FALX_HOST_ISA=sse2 refused "falx-ship again with --cpu" newest/app
equal "$(FALX_BACKEND=opencl "moved again/app")" "199 48"

# The test driver's GPUs are sm_90 and sm_80.
export FALX_BACKEND=cuda LD_LIBRARY_PATH=$build/tests/drivers/cuda
for gpu in 0 1; do equal "$(FALX_DEVICE=$gpu "moved again/app")" "199 48"; done
refused "falx-ship again with --sm" newest/app

#!/usr/bin/env bash
# A library with kernels under ctypes, alone and beside an LLVM.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"
install_falx

falx++ -O2 -shared -fPIC "$examples/python/smooth.cpp" -o libsmooth.so
export PYTHONPATH=$examples/python PYTHONDONTWRITEBYTECODE=1
for llvm in "" libLLVM-22.so; do
  FALX_CACHE_DIR=$scratch/cache$llvm /usr/bin/python3 "$sources/inputs/unload.py" ./libsmooth.so ${llvm:+"$llvm"}
done

#!/usr/bin/env bash
# falx-jit --emit writes one file for each kernel of any kind of binary.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"
PATH=$build/bin:$PATH

falx++ -O2 -fPIC -c "$sources/program.cpp" -o kernels.o
falx++ -shared kernels.o -o libkernels.so
cp kernels.o again.o
ar rcs libkernels.a kernels.o again.o

for input in "$program" kernels.o libkernels.so libkernels.a; do
  rm -rf "é out"
  equal "$(falx-jit --emit llvm "$input" -o "é out/ir" | wc -l)" 3
  equal "$(count_files "é out/ir")" 3
  contains "$(cat "é out"/ir/*Sines*.ll)" "@falx_kernel("
done

falx-jit --emit SPIRV "$program" -o spirv
equal "$(count_files spirv)" 3
for module in spirv/*.spv; do spirv-val "$module"; done

falx-jit --emit asm --isa avx512 --group-size 32 "$program" -o avx512
falx-jit --emit asm --isa avx2 --group-size 32 "$program" -o avx2
falx-jit --emit asm --isa avx2 "$program" -o generic
contains "$(cat avx512/*Sines*.s)" zmm
contains "$(cat avx2/*Sines*.s)" ymm
equal "$(cat avx2/*.s | grep -c zmm)" 0
contains "$(cmp avx2/*Sines*.s generic/*Sines*.s)" differ

falx-jit --emit ptx --sm 89 --group-size 32 "$program" -o ptx
equal "$(count_files ptx)" 3
contains "$(cat ptx/*Sines*.ptx)" ".target sm_89"
refused "sm_70 and later" falx-jit --emit ptx --sm 61 "$program" -o ptx

refused "Use one of: llvm, spirv, asm, ptx" falx-jit --emit binary "$program"
refused "product from 1 to 1024" falx-jit --emit asm --group-size 64,64 "$program"
refused "No such file" falx-jit --emit llvm absent
refused "not an executable" falx-jit --emit llvm "$sources/emit.sh"
refused "holds no kernel" falx-jit --emit llvm "$build/bin/falx-info"
refused "kernels.o" falx-jit --emit llvm "$program" -o kernels.o/out

# damaged OFFSET TEXT: with that field of an image's header overwritten, the error says TEXT.
damaged() {
  local image
  image=$(LC_ALL=C grep --byte-offset --only-matching --text FALXKERN kernels.o | sed -n '1s/:.*//p')
  cp kernels.o damaged.o
  overwrite damaged.o $((image + $1)) '~~~~'
  refused "$2" falx-jit --emit llvm damaged.o -o damaged
}
damaged 0 "lacks the magic number"
damaged 8 "this Falx reads versions 2 to 3"
damaged 12 "its size is wrong"
damaged 104 "a part lies outside it"

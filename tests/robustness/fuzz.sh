#!/usr/bin/env bash
# Fuzzes each reader for some seconds, with caps on its time and memory for one input.
# Usage: fuzz.sh BUILD SECONDS
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/../tools/common.sh"

mkdir {image,cache,messages,settings}.corpus
objcopy --dump-section falx_kernels=image.corpus/real "$program" copy
head -c 2000 /dev/zero >messages.corpus/empty
printf '\0host, Level-Zero' >settings.corpus/backends
for reader in image cache messages settings; do
  FALX_TEST_READER=$reader "$build/bin/falx-fuzz-readers" "$reader.corpus" -seed=1 -max_len=32768 \
    -max_total_time="$2" -timeout=10 -rss_limit_mb=1024 -malloc_limit_mb=64 2>log || fail "$(tail -n 40 log)"
  echo "$reader: $(tail -n 1 log)"
done

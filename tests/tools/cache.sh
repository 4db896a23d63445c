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

# A folder that cannot be written, and a full disk. Mounts bind even root.
# shellcheck disable=SC2016  # They are the inner shell's arguments.
on_small_disk() { unshare --map-root-user --mount sh -c 'mount -t tmpfs -o "$0" none disk && exec "$@"' "$@"; }
mkdir disk
if on_small_disk ro true; then
  for options in ro size=4k nr_inodes=3 noexec; do
    equal "$(FALX_CACHE_DIR=$scratch/disk on_small_disk "$options" "$program")" "$all_right"
  done
else
  echo "This system allows no mounts, so a full disk was not tried."
fi

# Programs may fill one cache at the same time.
for run in {1..64}; do FALX_CACHE_DIR=$scratch/shared "$program" >"output$run" & done
wait
for run in {1..64}; do equal "$(<"output$run")" "$all_right"; done
equal "$(count_files shared/host)" 3

# A full folder loses what was longest unused, which may be the rest of an interrupted write.
export FALX_CACHE_DIR=$scratch/shared
truncate --size 300M shared/host/{old.so.draft,newer}
touch --date '2 days ago' shared/host/old.so.draft
touch --date yesterday shared/host/newer
echo damaged >shared/host.size
FALX_HOST_ISA=sse2 expect_starts 1
[[ -e shared/host/newer && ! -e shared/host/old.so.draft ]] || fail "$(ls shared/host)"
expect_starts 0

# The compiler is killed in the middle of writing each entry. Nothing of those is ever used.
export FALX_CACHE_DIR=$scratch/killed
wrap_compiler "export LD_PRELOAD=$(printf %q "$build/tests/tools/libtools-dying-write.so")"
contains "$("$program")" "twos: falx: falx-jit crashed or was killed"
equal "$(find killed/host -name '*.so.*' -size +0 | wc -l)" 3
wrap_compiler ""
expect_starts 1
expect_starts 0

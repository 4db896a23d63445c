#!/usr/bin/env bash
# A shipped folder, then the packages, in a clean tree of the Debian release that is the second
# argument. It takes root and the network.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"
((EUID == 0)) || exit 77
release=$2
PATH=$build/bin:$PATH

mirror_of() {
  # shellcheck disable=SC2016
  apt-get indextargets --format '$(REPO_URI)' "Origin: Debian" "Label: $1" | sort -u | head -n 1
}

inside() {
  # shellcheck disable=SC2016
  unshare --mount sh -c 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"' "$scratch/root" \
    env -i PATH=/usr/sbin:/usr/bin HOME=/root DEBIAN_FRONTEND=noninteractive "$@"
}

install_inside() {
  inside apt-get install -y --no-install-recommends "${@/#/\/packages\/}" >>apt.log 2>&1 ||
    fail "$(tail apt.log)"
}

trap 'rm -rf "$scratch/root"' EXIT
debootstrap --variant=minbase "$release" root "$(mirror_of Debian)" >debootstrap.log
echo "deb $(mirror_of Debian-Security) $release-security main" >>root/etc/apt/sources.list
cp /etc/hosts root/etc
inside apt-get update -qq

build_shipped_program
falx-ship app -o root/shipped
equal "$(inside /shipped/app)" "199 48"

cpack --config "$build/CPackConfig.cmake" -B packages >/dev/null
mkdir root/packages
for file in packages/*.deb; do cp "$file" "root/${file%%_*}.deb"; done

install_inside falx-runtime.deb
contains "$(inside falx-info)" "Falx host"
install_inside falx-{jit,compiler,opencl,level-zero,cuda}.deb
cp "$examples"/{example.hpp,ray_tracer.cpp} root
inside falx++ -O2 ray_tracer.cpp -o ray_tracer
contains "$(inside ./ray_tracer)" "Result: correct"
# Each backend loads, and so gets as far as looking for its driver.
report=$(inside falx-info)
[[ $report != *"Install what is missing"* && $report != *"does not have it"* ]] || fail "$report"

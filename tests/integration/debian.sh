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

run_inside() { inside sh -c "$1" >>apt.log 2>&1 || fail "$(tail apt.log)"; }

trap 'rm -rf "$scratch/root"' EXIT
debootstrap --variant=minbase "$release" root "$(mirror_of Debian)" >debootstrap.log
echo "deb $(mirror_of Debian-Security) $release-security main" >>root/etc/apt/sources.list
cp /etc/hosts root/etc
inside apt-get update -qq

build_shipped_program
falx-ship app -o root/shipped
equal "$(inside /shipped/app)" "199 48"

# The manual's two commands: the first makes the packages, and the second installs them all.
mapfile -t documented < <(sed -n '/^...sh debian/,/^...$/{//!p}' "$checkout/docs/installing.md")
ln -s "$build" build
rm -rf build/packages
bash -c "${documented[0]}" >/dev/null
mkdir root/build
cp -r build/packages root/build
echo 'APT { Get::Assume-Yes "true"; Install-Recommends "false"; };' >root/etc/apt/apt.conf.d/90test

run_inside 'apt-get install ./build/packages/falx-runtime_*.deb'
contains "$(inside falx-info)" "Falx host"
run_inside "${documented[1]#sudo }"
cp "$examples"/{example.hpp,ray_tracer.cpp} root
inside falx++ -O2 ray_tracer.cpp -o ray_tracer
contains "$(inside ./ray_tracer)" "Result: correct"
# Each backend loads, and so gets as far as looking for its driver.
report=$(inside falx-info)
[[ $report != *"Install what is missing"* && $report != *"does not have it"* ]] || fail "$report"

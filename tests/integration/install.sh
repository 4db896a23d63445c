#!/usr/bin/env bash
# An installed tree works after it has been moved, and asks little of the machine.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"
install_falx

contains "$(falx-info)" "Falx host"
falx++ -O2 "$examples/vector_sum.cpp" -o sum
contains "$(ldd sum)" "$prefix/"
contains "$(./sum)" correct

# The library has a version, and exports nothing of the standard library.
contains "$(objdump -p "$prefix/lib/libfalx.so")" libfalx.so.0
exports=$(nm -DC --defined-only "$prefix/lib/libfalx.so" | cut -d' ' -f3-)
contains "$exports" 'sycl::queue::wait()@@FALX_0'
equal "$(grep -Ev '^((typeinfo|typeinfo name|vtable) for )?(sycl::|falx::|__falx_|FALX_0)' <<<"$exports")" ""

for backend in "$prefix"/lib/falx/libfalx-{host,cuda}.so; do
  (($(cat "$prefix/lib/libfalx.so" "$backend" | wc -c) < 5000000)) || fail "$backend is too large"
done

# Debian 12's C++ library has the versions up to these.
needs=$(objdump -p "$prefix"/{bin/falx-info,lib/libfalx.so,lib/falx/*.so} | grep -Eo '(GLIBCXX|CXXABI)_.*')
equal "$(grep GLIBCXX <<<"$needs"$'\nGLIBCXX_3.4.30' | sort -V | tail -n 1)" GLIBCXX_3.4.30
equal "$(grep CXXABI <<<"$needs"$'\nCXXABI_1.3.13' | sort -V | tail -n 1)" CXXABI_1.3.13

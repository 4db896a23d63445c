#!/usr/bin/env bash
# falx++ precompiles SYCL's header by itself, and only where that changes nothing.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"
headers=$FALX_CACHE_DIR/headers

# Its own copy of the tree, since a header will change.
mkdir -p tree/{bin,lib}
cp "$build"/bin/falx++ tree/bin
cp -rL "$build/include" tree
cp -a "$build"/lib/{falx,libfalx.so*} tree/lib
ln -s "$build/bin/falx-jit" tree/bin
# Clang names the header when it is told to be verbose, which it must not see on the command line.
falx() { CCC_OVERRIDE_OPTIONS='# +-v' tree/bin/falx++ "$@" 2>log || fail "$(tail log)"; }
used() { grep -q -e -include-pch log || fail "no precompiled header"; }
unused() { ! grep -q -e -include-pch log || fail "a precompiled header"; }
count_headers() { find "$headers" -name '*.pch' | wc -l; }

# write LINE...: a program that starts with these lines, and prints VALUE from a kernel.
write() {
  printf '%s\r\n' "$@" '#include <sycl/sycl.hpp>' '#ifndef VALUE' '#define VALUE 1' '#endif' \
    'int main() { sycl::queue q; int* x = sycl::malloc_shared<int>(1, q);' \
    'q.single_task([=] { *x = VALUE; }).wait(); std::cout << *x; }' >app.cpp
}

write $'\xef\xbb\xbf// A comment' '/* and' 'another */' '#include <stdio.h>' '#include <regex>'
falx app.cpp -o app -MD -MF app.d && used
equal "$(./app)" 1
contains "$(cat app.d)" sycl/queue.hpp
! grep -q "code.* cache" app.d || fail "the dependencies name the cache"

# The user's own macros, folders and headers need no other.
mkdir -p own other/sycl
printf '#ifndef OWN_HPP\n#define OWN_HPP\n#include <CL/sycl.hpp>\n#endif\n' >own.hpp
write '#define VALUE OWN_NUMBER' '#include "own.hpp"'
falx app.cpp -o app -DOWN_NUMBER=2 -I own -isystem tree/include && used
equal "$(./app) $(count_headers)" "2 1"

echo 'int own_function() {}' >>app.cpp
refused "does not return a value" tree/bin/falx++ -c app.cpp -DOWN_NUMBER=2 -Werror=return-type

# A macro that the headers read gets its own, or none if the source defines it.
write
falx -c app.cpp -D_GLIBCXX_ASSERTIONS && used
equal "$(count_headers)" 3
for line in '#define NDEBUG' '#undef linux' '#include <pthread.h>' 'struct First;' '#include "absent.hpp"'; do
  write "$line"
  touch own/absent.hpp
  falx -c app.cpp -I own && unused
done

write
printf '#include_next <vector>\n#define VALUE 3\n' >other/vector
falx app.cpp -o app -I other && unused
equal "$(./app)" 3
falx -c app.cpp -include own.hpp && unused
falx -c app.cpp -fno-falx-pch && unused
FALX_CACHE_DIR=/proc/none falx -c app.cpp && unused

# A changed header and a damaged entry are noticed.
echo '#define VALUE 4' >>tree/include/sycl/queue.hpp
falx app.cpp -o app && used
equal "$(./app)" 4
for entry in "$headers"/*.pch; do overwrite "$entry" 100000 damaged; done
falx app.cpp -o app && used
equal "$(./app)" 4

rm -r tree "$headers"

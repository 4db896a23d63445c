#include "devicelib/embedded.hpp"

// Not #embed, whose input ccache does not watch.
asm(".pushsection .rodata\n"
    ".balign 8\n"
    "falx_devicelib_begin:\n"
    ".incbin \"" FALX_DEVICELIB_FILE
    "\"\n"
    "falx_devicelib_end:\n"
    ".popsection\n");

#pragma GCC visibility push(hidden)
extern "C" const char falx_devicelib_begin[];
extern "C" const char falx_devicelib_end[];
#pragma GCC visibility pop

std::string_view falx::devicelib::bitcode() { return {falx_devicelib_begin, falx_devicelib_end}; }

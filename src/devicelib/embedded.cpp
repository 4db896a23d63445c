#include "devicelib/embedded.hpp"

// Not #embed, whose input ccache does not watch.
#define FALX_EMBED(name, file)                                                          \
  asm(".pushsection .rodata\n.balign 8\n" #name "_begin:\n.incbin \"" file "\"\n" #name \
      "_end:\n.popsection\n");                                                          \
  extern "C" [[gnu::visibility("hidden")]] const char name##_begin[], name##_end[]

FALX_EMBED(falx_devicelib, FALX_DEVICELIB_FILE);
FALX_EMBED(falx_math_forms, FALX_MATH_FORMS_FILE);

std::string_view falx::devicelib::bitcode() { return {falx_devicelib_begin, falx_devicelib_end}; }

std::string_view falx::devicelib::math_forms() {
  return {falx_math_forms_begin, falx_math_forms_end};
}

// What GCC 16's headers expect of libstdc++.so, and that of Debian 12 lacks. With these linked in,
// Falx loads there too. tests/integration/install.sh fails when another is needed.
#include <version>

#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0

#include <format>
#include <string>

using Argument = std::basic_format_arg<std::format_context>;

template void std::string::_M_replace_cold(char*, std::size_t, const char*, std::size_t,
                                           std::size_t);
template Argument::handle Argument::_M_handle_unrecognized() const;

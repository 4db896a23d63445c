#pragma once

#include <clang/Lex/Preprocessor.h>

namespace falx::plugin {

/// Makes SYCL's kernel attributes reach the IR as annotations.
///
/// After a parameter list an attribute belongs to the function's type, where Clang lets no plugin
/// handle it and instantiates no argument. So the parser is told to ignore the attributes, and the
/// token stream gets a copy of each where Clang does both:
///
///   void operator() [[sycl::A(N)]] (item);   void operator() [[sycl::A(N)]] ANNOTATION (item);
///   [=](item) [[sycl::A(N)]] { ... }         [=](item) [[sycl::A(N)]] { ANNOTATION char c; ... }
///
/// No macro is involved, so the names stay free for the user's own identifiers.
void translate_kernel_attributes(clang::Preprocessor& preprocessor);

}  // namespace falx::plugin

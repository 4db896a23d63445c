const char* compiler_of_plain() {
#ifdef __SYCL_SINGLE_SOURCE__
  return "falx++";
#elif defined(__clang__)
  return "clang++";
#else
  return "g++";
#endif
}

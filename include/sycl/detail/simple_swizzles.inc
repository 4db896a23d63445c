// Members of VecInterface: every name of two to four letters of xyzw, or of rgba.
// Each level adds one letter to a name. A macro cannot call itself, so each has its own.

#define FALX_NAME(name, ...)                                                \
  constexpr auto name() { return self().template swizzle<__VA_ARGS__>(); } \
  constexpr auto name() const { return self().template swizzle<__VA_ARGS__>(); }

#define FALX_FOURTH(a, b, c, d, name, ...) \
  FALX_NAME(name, __VA_ARGS__)             \
  FALX_NAME(name##a, __VA_ARGS__, 0)       \
  FALX_NAME(name##b, __VA_ARGS__, 1)       \
  FALX_NAME(name##c, __VA_ARGS__, 2)       \
  FALX_NAME(name##d, __VA_ARGS__, 3)

#define FALX_THIRD(a, b, c, d, name, ...)          \
  FALX_NAME(name, __VA_ARGS__)                     \
  FALX_FOURTH(a, b, c, d, name##a, __VA_ARGS__, 0) \
  FALX_FOURTH(a, b, c, d, name##b, __VA_ARGS__, 1) \
  FALX_FOURTH(a, b, c, d, name##c, __VA_ARGS__, 2) \
  FALX_FOURTH(a, b, c, d, name##d, __VA_ARGS__, 3)

#define FALX_SECOND(a, b, c, d, name, first) \
  FALX_THIRD(a, b, c, d, name##a, first, 0)  \
  FALX_THIRD(a, b, c, d, name##b, first, 1)  \
  FALX_THIRD(a, b, c, d, name##c, first, 2)  \
  FALX_THIRD(a, b, c, d, name##d, first, 3)

#define FALX_FIRST(a, b, c, d)  \
  FALX_SECOND(a, b, c, d, a, 0) \
  FALX_SECOND(a, b, c, d, b, 1) \
  FALX_SECOND(a, b, c, d, c, 2) \
  FALX_SECOND(a, b, c, d, d, 3)

FALX_FIRST(x, y, z, w)
FALX_FIRST(r, g, b, a)

#undef FALX_FIRST
#undef FALX_SECOND
#undef FALX_THIRD
#undef FALX_FOURTH
#undef FALX_NAME

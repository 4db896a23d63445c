// The functions of <cstring> that the standard library's algorithms and string views call.

using Size = decltype(sizeof 0);
using Byte = unsigned char;

extern "C" {

void* memcpy(void* to, const void* from, Size bytes) { return __builtin_memcpy(to, from, bytes); }
void* memmove(void* to, const void* from, Size bytes) { return __builtin_memmove(to, from, bytes); }
void* memset(void* to, int value, Size bytes) { return __builtin_memset(to, value, bytes); }

// _FORTIFY_SOURCE calls these instead.
void* __memcpy_chk(void* to, const void* from, Size bytes, Size) { return memcpy(to, from, bytes); }
void* __memmove_chk(void* to, const void* from, Size bytes, Size) {
  return memmove(to, from, bytes);
}
void* __memset_chk(void* to, int value, Size bytes, Size) { return memset(to, value, bytes); }

int memcmp(const void* left, const void* right, Size bytes) {
  const auto* a = static_cast<const Byte*>(left);
  const auto* b = static_cast<const Byte*>(right);
  for (Size i = 0; i < bytes; ++i)
    if (a[i] != b[i]) return a[i] - b[i];
  return 0;
}

int bcmp(const void* left, const void* right, Size bytes) { return memcmp(left, right, bytes); }

const void* memchr(const void* memory, int value, Size bytes) {
  const auto* first = static_cast<const Byte*>(memory);
  for (Size i = 0; i < bytes; ++i)
    if (first[i] == static_cast<Byte>(value)) return first + i;
  return nullptr;
}

Size strlen(const char* text) {
  Size length = 0;
  while (text[length] != '\0') ++length;
  return length;
}

int strncmp(const char* left, const char* right, Size limit) {
  for (Size i = 0; i < limit; ++i) {
    if (left[i] != right[i]) return static_cast<Byte>(left[i]) - static_cast<Byte>(right[i]);
    if (left[i] == '\0') break;
  }
  return 0;
}

int strcmp(const char* left, const char* right) { return strncmp(left, right, ~Size{0}); }

const char* strchr(const char* text, int value) {
  return static_cast<const char*>(memchr(text, value, strlen(text) + 1));
}

}  // extern "C"

#pragma once

#include "support/catch.hpp"

#include <unistd.h>

#include <cstdio>
#include <string>

namespace falx::test {

/// What `action` writes to `file`.
template <typename Action>
std::string written_to(std::FILE* file, Action action) {
  std::FILE* capture = std::tmpfile();
  REQUIRE(capture != nullptr);
  std::fflush(file);
  const int original = dup(fileno(file));
  dup2(fileno(capture), fileno(file));
  action();
  dup2(original, fileno(file));
  close(original);

  std::string text(lseek(fileno(capture), 0, SEEK_END), '\0');
  text.resize(pread(fileno(capture), text.data(), text.size(), 0));
  std::fclose(capture);
  return text;
}

}  // namespace falx::test

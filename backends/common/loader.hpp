#pragma once

#include <dlfcn.h>

#include <string>

namespace falx::common {

/// Converts to the function pointer that it initializes.
struct Symbol {
  void* address;

  template <typename Function>
  operator Function*() const {
    return reinterpret_cast<Function*>(address);
  }
};

/// A driver's loader, opened at run time so that Falx runs without it. It is never closed.
class Loader {
public:
  explicit Loader(const char* file)
      : file_{file},
        library_{dlopen(file, RTLD_NOW | RTLD_LOCAL)},
        problem_{library_ ? "" : dlerror()} {}

  Symbol find(const char* name) {
    void* address = library_ ? dlsym(library_, name) : nullptr;
    if (!address && problem_.empty()) problem_ = file_ + " is too old, and lacks " + name;
    return {address};
  }

  /// Why it cannot be used; empty if it has all that was looked for.
  const std::string& problem() const { return problem_; }

private:
  std::string file_;
  void* library_;
  std::string problem_;
};

/// The functions of one loader. `Api` names its `file`, and initializes each member with `find`.
template <typename Api>
class LoadedApi {
public:
  static Symbol find(const char* name) { return loader().find(name); }

  static const Api& functions() {
    static const Api all;
    return all;
  }

  /// Why the functions must not be called; empty if they may.
  static const std::string& problem() {
    functions();
    return loader().problem();
  }

private:
  /// Never destroyed: a static object of the user's may still submit work.
  static Loader& loader() {
    static auto& instance = *new Loader{Api::file};
    return instance;
  }
};

}  // namespace falx::common

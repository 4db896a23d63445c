// The timeline that FALX_TRACE asks for, in the JSON form of the Trace Event Format.
#pragma once

#include "runtime/backend.hpp"
#include "runtime/settings.hpp"

namespace falx::trace {

inline bool is_on() { return !settings().trace_file.empty(); }

/// Shows its own lifetime on the row of its thread. The name must outlive it.
class FALX_API Span {
public:
  Span(const char* category, std::string_view name) : category_(category), name_(name) {
    if (is_on()) begin();
  }
  Span(const Span&) = delete;
  ~Span() {
    if (start_ != 0) end();
  }

private:
  void begin();
  void end() const noexcept;

  const char* category_;
  std::string_view name_;
  std::uint64_t start_ = 0;
};

/// The row of one queue's commands.
class Track {
public:
  /// Empty without FALX_TRACE. Throws if its file cannot be written.
  static std::optional<Track> add(std::string_view device);

  /// Stands in for `timing`, which may be null. The command shows once the backend lets go of it.
  std::shared_ptr<backend::Timing> time(std::string_view name,
                                        std::shared_ptr<backend::Timing> timing) const;

private:
  explicit Track(int row) : row_(row) {}

  int row_;
};

}  // namespace falx::trace

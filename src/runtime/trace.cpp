#include "runtime/trace.hpp"
#include "runtime/clock.hpp"

#include "jit/files.hpp"
#include "runtime/error.hpp"

#include <fcntl.h>
#include <nlohmann/json.hpp>

#include <cstring>
#include <mutex>

namespace falx::trace {
namespace {

using nlohmann::json;

/// Each event overwrites the closing bracket and adds another, so the file is whole after a crash.
class Timeline {
public:
  static Timeline& get() {
    static auto* timeline = new Timeline;  // Outlives static queues.
    return *timeline;
  }

  void add(json event) {
    if (getpid() != process_) return;  // A forked child would write over its parent's events.
    event["pid"] = process_;
    const std::string line = event.dump(-1, ' ', false, json::error_handler_t::replace);
    const std::lock_guard lock(mutex_);
    const std::string added = (end_ == 0 ? "[\n" : ",\n") + line + std::string(closing);
    if (pwrite(file_.descriptor(), added.data(), added.size(), end_) == std::ssize(added))
      end_ += std::ssize(added) - std::ssize(closing);
    else if (!std::exchange(has_failed_, true))
      std::fputs("falx: the file of FALX_TRACE is incomplete. Is its disk full?\n", stderr);
  }

private:
  static constexpr std::string_view closing = "\n]\n";

  Timeline() {
    std::string path = settings().trace_file;
    if (const auto place = path.find("%p"); place != std::string::npos)
      path.replace(place, 2, std::to_string(process_));
    file_ = jit::File{open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)};
    if (!file_ || lseek(file_.descriptor(), 0, SEEK_SET) < 0)
      fail(sycl::errc::runtime,
           text("FALX_TRACE names '", path, "', which cannot be written: ", std::strerror(errno),
                ". Name a plain file in a folder of yours."));
  }

  const pid_t process_ = getpid();
  jit::File file_;
  std::mutex mutex_;
  off_t end_ = 0;
  bool has_failed_ = false;
};

void add_slice(int row, const char* category, std::string_view name, backend::Timing time) try {
  Timeline::get().add({{"ph", "X"},
                       {"tid", row},
                       {"cat", category},
                       {"name", name},
                       {"ts", time.start / 1e3},
                       {"dur", (time.end - time.start) / 1e3}});
} catch (...) {
  std::fputs("falx: FALX_TRACE lacks an event, for want of memory.\n", stderr);
}

}  // namespace

void Span::begin() {
  Timeline::get();  // It may throw now, and not later.
  start_ = timestamp();
}

void Span::end() const noexcept {
  add_slice(gettid(), category_, text(category_, ' ', name_), {start_, timestamp()});
}

std::optional<Track> Track::add(std::string_view device) {
  if (!is_on()) return std::nullopt;
  constexpr int past_thread_ids = 1 << 22;
  static std::atomic<int> count = 0;
  const int number = ++count;
  const Track track{past_thread_ids + number};
  Timeline::get().add({{"ph", "M"},
                       {"tid", track.row_},
                       {"name", "thread_name"},
                       {"args", {{"name", text("queue ", number, " on ", device)}}}});
  return track;
}

std::shared_ptr<backend::Timing> Track::time(std::string_view name,
                                             std::shared_ptr<backend::Timing> timing) const {
  if (!timing) timing = std::make_shared<backend::Timing>();
  return {timing.get(), [timing, name, row = row_](const backend::Timing* time) {
            if (time->end != 0) add_slice(row, "device", name, *time);
          }};
}

}  // namespace falx::trace

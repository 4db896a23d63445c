// Ties a sycl::stream to its command.
#include <falx/stream_handle.hpp>

#include "runtime/commands/command.hpp"
#include "runtime/error.hpp"

namespace falx {

StreamHandle::StreamHandle(CommandGroup& group, std::size_t total_bytes) {
  std::vector<StreamLog>& logs = group.command_->stream_logs;
  number_ = logs.size();
  if (number_ == most_streams) {
    fail(sycl::errc::invalid, text("a command group can have ", most_streams,
                                   " streams. Use one for several purposes."));
  }
  const StreamLog& log = logs.emplace_back(group.working_device(), total_bytes);
  count_ = log.count();
  records_ = log.records();
  identity_ = log.identity();
  capacity_ = log.capacity();
}

void StreamHandle::check_capture() const {
  if (capturing_command == nullptr) return;
  const std::vector<StreamLog>& logs = capturing_command->stream_logs;
  if (number_ >= logs.size() || logs[number_].identity() != identity_) {
    fail(sycl::errc::kernel_argument,
         "a kernel captures a stream of another command group. Make a stream with this handler.");
  }
}

}  // namespace falx

#pragma once

#include "common/queue_stream.hpp"
#include "device.hpp"

#include <chrono>

namespace falx::cuda {

/// An event for each command would cost as much as its launch. Instead each command, as it starts,
/// writes its number to the host's memory, which tells that those before it are over.
class Stream final : public common::QueueStream {
public:
  Stream(Device& device, std::shared_ptr<CUstream_st> stream, bool profiling);
  ~Stream() override;

  backend::Ticket prefetch(const void* memory, std::size_t bytes,
                           std::shared_ptr<backend::Timing> timing) override;
  std::function<void()> compilation_for(const backend::Launch& launch) override;
  void wait_for_native_work() override;

  const Device& device() const { return device_; }
  CUstream_st* handle() const { return stream_.get(); }

private:
  using Clock = std::chrono::steady_clock;

  /// What a common::Event of this stream points to.
  struct Step {
    std::uint64_t number;
    // Only with profiling. The origin is an event from when the stream was last idle.
    std::shared_ptr<CUevent_st> origin{}, start{}, end{};
    Clock::duration queued{};  ///< After the origin.
  };

  /// `submit(number, must_report)` adds one command.
  template <typename Submit>
  common::Event enqueue(Submit submit);
  /// Adds a command that is no kernel. Gives null if the driver finds an argument invalid, and
  /// that `is_optional`.
  template <typename Call>
  common::Event enqueue_call(const char* action, std::size_t bytes, bool is_optional, Call call);
  std::shared_ptr<CUevent_st> record_time();
  /// As `check`, but names the kernel whose fault has made the driver refuse.
  void check_submission(Result result, std::string_view action);

  common::Event enqueue_copy(void* to, const void* from, std::size_t bytes) override;
  common::Event enqueue_fill(void* to, std::span<const std::byte> pattern,
                             std::size_t bytes) override;
  common::Event enqueue_kernel(const backend::Launch& launch, const common::StagedAddresses& staged,
                               common::Lease& lease) override;
  common::Event enqueue_nothing() override;
  void flush() override {}

  std::optional<int> outcome_of(const common::Event& event) override;
  int wait_for(const common::Event& event) override;
  /// `result` is what the driver said of all commands up to `last`.
  int settle(Result result, std::uint64_t last, std::uint64_t asked_about);
  Stamps stamps_of(const common::Event& event) override;
  std::string describe_failure(int status) const override { return describe(status); }

  Device& device_;
  CUctx_st* const context_;
  const std::shared_ptr<CUstream_st> stream_;
  const bool profiling_;

  std::atomic<std::uint64_t>* const started_;  ///< The GPU writes to it.
  std::atomic<std::uint64_t> submitted_ = 0;
  std::atomic<std::uint64_t> finished_ = 0;  ///< As the driver has said.
  std::atomic<std::uint64_t> failed_ = 0;    ///< The one that was running at a fault.
  std::size_t unreported_bytes_ = 0;

  std::shared_ptr<CUevent_st> origin_;
  Clock::time_point origin_time_;
};

}  // namespace falx::cuda

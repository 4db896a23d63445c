#pragma once

#include "command_lists.hpp"
#include "common/queue_stream.hpp"
#include "device.hpp"

namespace falx::level_zero {

/// Level Zero orders nothing by itself, so each command waits for the event of the one before.
class Stream final : public common::QueueStream {
public:
  /// Without a `queue` of the user's, it makes its own, and has large copies on a copy engine.
  Stream(Device& device, Queue queue, bool profiling);
  ~Stream() override { drain(); }

  const Device& device() const { return device_; }
  const Queue& queue() const { return queue_; }
  /// Null once the command has been retired.
  std::shared_ptr<void> native_event_of(backend::Ticket ticket);

  /// `kernel` has its arguments and its group size.
  common::Event enqueue_prepared(ze_kernel_handle_t kernel, const ze_group_count_t& groups);

private:
  /// What a common::Event of this stream points to.
  struct Step {
    Shared<ze_event_handle_t> event;
    std::uint64_t queued_tick = 0;
    // The device refers to these two until the step is over.
    std::shared_ptr<Step> previous{};
    std::shared_ptr<void> list{};
  };

  /// `append(list, signal, count of waits, waits)` adds one command. `action` is as for `check`.
  template <typename Append>
  common::Event enqueue(const Queue& engine, const char* action, Append append);

  common::Event enqueue_copy(void* to, const void* from, std::size_t bytes) override;
  common::Event enqueue_fill(void* to, std::span<const std::byte> pattern,
                             std::size_t bytes) override;
  common::Event enqueue_kernel(const backend::Launch& launch, const common::StagedAddresses& staged,
                               common::Lease& lease) override;
  common::Event enqueue_nothing() override;
  void flush() override {}

  std::optional<int> outcome_of(const common::Event& event) override;
  int wait_for(const common::Event& event) override;
  void forget(const common::Event& event) override;
  Stamps stamps_of(const common::Event& event) override;
  std::string describe_failure(int status) const override;

  const Device& device_;
  const bool profiling_;
  const std::uint32_t ordinal_;
  const std::optional<std::uint32_t> copy_ordinal_;
  const ze_device_properties_t properties_;
  Queue queue_;
  Queue copy_queue_;  ///< Made when first needed.
  std::shared_ptr<Step> newest_;
};

}  // namespace falx::level_zero

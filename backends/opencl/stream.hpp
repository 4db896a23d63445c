#pragma once

#include "device.hpp"

namespace falx::opencl {

class Stream final : public common::QueueStream {
public:
  Stream(Device& device, bool profiling);
  /// On the user's queue. If that is not in order, a barrier follows each command.
  Stream(Device& device, Owned<cl_command_queue> queue, bool in_order);
  ~Stream() override { drain(); }

  const Device& device() const { return device_; }
  cl_command_queue queue() const { return queue_.get(); }
  /// Takes the event of what has just been enqueued, and holds back what comes next.
  common::Event keep_order(Owned<cl_event> event);

private:
  common::Event enqueue_copy(void* to, const void* from, std::size_t bytes) override;
  common::Event enqueue_fill(void* to, std::span<const std::byte> pattern,
                             std::size_t bytes) override;
  common::Event enqueue_kernel(const backend::Launch& launch, const common::StagedAddresses& staged,
                               common::Lease& lease) override;
  common::Event enqueue_nothing() override;
  void flush() override { api().clFlush(queue_.get()); }

  std::optional<int> outcome_of(const common::Event& event) override;
  int wait_for(const common::Event& event) override;
  Stamps stamps_of(const common::Event& event) override;
  std::string describe_failure(int status) const override { return describe(status); }

  const Device& device_;
  Owned<cl_command_queue> queue_;
  bool in_order_ = true;
};

}  // namespace falx::opencl

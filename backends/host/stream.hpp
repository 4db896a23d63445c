#pragma once

#include "runtime/backend.hpp"
#include "thread_pool.hpp"

namespace falx::host {

/// Turns the runtime's requests into Work for a CommandQueue.
class Stream final : public backend::Stream {
public:
  Stream(ThreadPool& pool, bool on_fibers);
  ~Stream() override;

  Ticket copy(void* to, const void* from, std::size_t bytes,
              std::shared_ptr<backend::Timing> timing) override;
  Ticket fill(void* to, std::span<const std::byte> pattern, std::size_t count,
              std::shared_ptr<backend::Timing> timing) override;
  Ticket launch(const backend::Launch& launch, std::shared_ptr<backend::Timing> timing) override;
  std::function<void()> compilation_for(const backend::Launch& launch) override;

  bool is_complete(Ticket ticket) override { return queue_.completed() >= base_ + ticket; }
  void wait(Ticket ticket) override { pool_.wait(queue_, base_ + ticket); }
  std::vector<std::exception_ptr> take_errors() override { return queue_.take_errors(); }

private:
  ThreadPool& pool_;
  CommandQueue& queue_;
  const Ticket base_;  ///< The last ticket of the streams that had this queue before.
  const bool on_fibers_;
};

}  // namespace falx::host

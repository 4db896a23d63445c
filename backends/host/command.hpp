// A command is a number of tiles that any thread can run in any grouping.
#pragma once

#include "checking/checker.hpp"
#include "codegen/cpu/host_abi.hpp"
#include "fiber_executor.hpp"
#include "runtime/backend.hpp"
#include "specials.hpp"
#include "waiting.hpp"

#include <optional>
#include <string_view>
#include <variant>

namespace falx::host {

using Nanoseconds = std::chrono::duration<double, std::nano>;

/// One thread's time for a work-item of a kernel, as last measured.
class Cost {
public:
  std::optional<Nanoseconds> estimate(double items) const;
  void record(Nanoseconds time, double items);

private:
  std::atomic<double> per_item_ = 0;
};

inline constexpr std::size_t transfer_tile_bytes = 16 << 10;

struct Copy {
  std::byte* to;
  const std::byte* from;
  std::size_t bytes;
};

/// The payload is the pattern.
struct Fill {
  std::byte* to;
  std::size_t bytes;
  std::size_t tile_bytes;  ///< A multiple of the pattern's size.
};

/// The payload is the closure, as it is for a HostCopy.
struct CompiledCode {
  const cpu::CompiledKernel* kernel = nullptr;
  cpu::LaunchArguments arguments{};
  std::size_t local_bytes = 0;
  Specializer* specializer = nullptr;
  common::AllocationNumbers allocations{};

  /// Returns the number of tiles, which depends on the code.
  std::uint64_t use(const cpu::CompiledKernel& code);
};

struct Work {
  std::variant<Copy, Fill, CompiledCode, HostCopy, CheckedKernel> action;
  std::uint64_t tiles = 0;
  std::optional<Nanoseconds> estimate{};  ///< For one thread.

  // Only kernels have these.
  std::string_view kernel_name{};
  Cost* cost = nullptr;
  double items = 0;
  bool may_wait = false;  ///< A tile could be waiting for another tile, queue or host thread.
  bool starts_in_order = false;
};

/// A node of a CommandQueue. Nodes are reused, so that submitting allocates nothing.
class Command {
public:
  Work work;
  backend::Ticket ticket = 0;
  std::shared_ptr<backend::Timing> timing;
  Command* next = nullptr;

  void set_payload(std::span<const std::byte> bytes, std::size_t alignment);

  /// Takes up what has been learnt since the command was submitted: its cost, and better code.
  void prepare();
  /// All its tiles have run, and took this much processor time.
  void finish(Clock::duration time);

  void run(Workspace& workspace, std::uint64_t first_tile, std::uint64_t last_tile) noexcept;

  /// The first failure of `run`, if any. Call it once all tiles have run.
  std::exception_ptr take_failure();

private:
  bool perform(const Copy& copy, Workspace&, std::uint64_t first, std::uint64_t last) const;
  bool perform(const Fill& fill, Workspace&, std::uint64_t first, std::uint64_t last) const;
  bool perform(const CompiledCode& code, Workspace&, std::uint64_t first, std::uint64_t last) const;
  bool perform(const HostCopy& kernel, Workspace&, std::uint64_t first, std::uint64_t last) const;
  bool perform(const CheckedKernel& kernel, Workspace&, std::uint64_t, std::uint64_t) const;

  std::vector<std::byte> storage_;
  std::span<std::byte> payload_;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

}  // namespace falx::host

// The contents of a buffer: which commands use them, and which copies of them are valid.
//
// The state is that after all commands submitted so far, however few of them have run. It is kept
// by segments, cut where sub-buffers begin and end, so that disjoint sub-buffers are independent.
#pragma once

#include <falx/image_layout.hpp>

#include "runtime/memory/regions.hpp"
#include "runtime/memory/storage.hpp"
#include "runtime/scheduling/task.hpp"

#include <map>

namespace falx {

class Contents;

/// How a command or a host accessor uses a buffer.
struct Use {
  Contents* contents;
  ByteRange bytes;
  Place place;
  bool writes;
  bool discards;  ///< It needs none of the old contents.
};

/// Makes `task` follow the commands that it conflicts with and the copies that it needs, then
/// admits it to `lane`, if it has one. This is one step to other threads, so no cycle can form.
void order_after_buffers(const std::shared_ptr<Task>& task, const std::shared_ptr<Lane>& lane,
                         std::span<const Use> uses);

class Contents : public std::enable_shared_from_this<Contents> {
public:
  Contents(std::size_t bytes, std::size_t alignment);

  Storage& storage() { return storage_; }
  /// Says that the host's copy holds the first contents. It must come before any use.
  void start_on_host();
  /// Null if no device has a valid copy of any part.
  std::shared_ptr<Lane> lane_with_a_copy() const;
  bool was_written() const { return was_written_; }
  /// Says that what was written so far is only the first contents.
  void forget_writes() { was_written_ = false; }

  // These are set before any use.
  std::unique_ptr<const ImageLayout> image;  ///< Null for a buffer.
  std::shared_ptr<void> adopted;             ///< The driver's object that it was made from.
  Place origin = nullptr;                    ///< A device of that object's context.

private:
  friend void order_after_buffers(const std::shared_ptr<Task>&, const std::shared_ptr<Lane>&,
                                  std::span<const Use>);

  struct Replica {
    Place place;
    Completion ready;
    std::shared_ptr<Lane> lane;  ///< One that can read it, if it is on a device.
  };
  struct Segment {
    std::size_t end = 0;
    Completion writer;
    std::vector<Completion> readers;  ///< Since the writer.
    std::vector<Replica> valid;
  };
  using Segments = std::map<std::size_t, Segment>;

  void prepare(const Use& use, Task& task, const std::shared_ptr<Lane>& lane);
  void record(const Use& use, Task& task, const std::shared_ptr<Lane>& lane);

  Segments::iterator cut_at(std::size_t offset);
  Replica replica_at(Place place, Segments::iterator segment, const std::shared_ptr<Lane>& lane);

  Storage storage_;
  Segments segments_;  ///< By their first byte.
  std::atomic<bool> was_written_ = false;
};

/// Gives the host the use of a buffer: it waits for earlier commands, and holds back later ones.
class HostHold {
public:
  explicit HostHold(const Use& use);
  HostHold(const HostHold&) = delete;
  HostHold& operator=(const HostHold&) = delete;
  ~HostHold();

private:
  std::shared_ptr<Task> task_;
};

}  // namespace falx

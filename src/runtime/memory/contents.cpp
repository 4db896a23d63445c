#include "runtime/memory/contents.hpp"

#include "runtime/scheduling/contention.hpp"
#include "runtime/scheduling/lane.hpp"

#include <algorithm>

namespace falx {
namespace {

constinit std::mutex buffers_mutex;
constinit contention::Watch buffers_contention;

/// Drops complete readers only when the list is full, which keeps the cost of each one flat.
void add_reader(std::vector<Completion>& readers, Completion reader) {
  if (readers.size() == readers.capacity()) {
    std::erase_if(readers, [](const Completion& earlier) { return earlier.is_complete(); });
    readers.reserve(std::max<std::size_t>(4, 2 * readers.size()));
  }
  readers.push_back(std::move(reader));
}

}  // namespace

void order_after_buffers(const std::shared_ptr<Task>& task, const std::shared_ptr<Lane>& lane,
                         std::span<const Use> uses) {
  const auto lock = buffers_contention.lock(buffers_mutex);
  // In two rounds, so that a command with two accessors to one buffer does not wait for itself.
  for (const Use& use : uses) use.contents->prepare(use, *task, lane);
  for (const Use& use : uses) use.contents->record(use, *task, lane);
  if (lane) lane->admit(task);
}

Contents::Contents(std::size_t bytes, std::size_t alignment) : storage_(bytes, alignment) {
  if (bytes != 0) segments_[0].end = bytes;
}

void Contents::start_on_host() {
  for (auto& [begin, segment] : segments_) segment.valid = {{nullptr, {}, nullptr}};
}

std::shared_ptr<Lane> Contents::lane_with_a_copy() const {
  const std::lock_guard lock(buffers_mutex);
  for (const auto& [begin, segment] : segments_)
    for (const Replica& replica : segment.valid)
      if (replica.lane) return replica.lane;
  return nullptr;
}

/// Returns the segment that begins at `offset`.
Contents::Segments::iterator Contents::cut_at(std::size_t offset) {
  const auto next = segments_.lower_bound(offset);
  if (offset == storage_.bytes() || (next != segments_.end() && next->first == offset)) return next;
  Segment& whole = std::prev(next)->second;
  const auto rest = segments_.emplace_hint(next, offset, whole);
  whole.end = offset;
  return rest;
}

/// Copies the segment to `place` if it is not valid there. Data passes the host between
/// devices that do not reach each other.
Contents::Replica Contents::replica_at(Place place, Segments::iterator segment,
                                       const std::shared_ptr<Lane>& lane) {
  auto& [begin, state] = *segment;
  const auto present = std::ranges::find(state.valid, place, &Replica::place);
  if (present != state.valid.end()) return *present;

  const auto direct = std::ranges::find_if(state.valid, [&](const Replica& replica) {
    return place == nullptr || replica.place == nullptr || place->reaches(*replica.place);
  });
  const Replica source = direct != state.valid.end() ? *direct : replica_at(nullptr, segment, {});
  auto work = std::make_unique<Work>();
  work->operations.emplace_back(Copy{storage_.locate(place).address + begin,
                                     storage_.locate(source.place).address + begin,
                                     state.end - begin});
  work->resources.push_back(shared_from_this());
  const auto copy = std::make_shared<Task>(Task::Kind::device,
                                           place == nullptr ? source.lane : lane, std::move(work));
  copy->depend_on(source.ready);
  copy->start();

  add_reader(state.readers, copy->completion());
  return state.valid.emplace_back(place, copy->completion(), place == nullptr ? nullptr : lane);
}

void Contents::prepare(const Use& use, Task& task, const std::shared_ptr<Lane>& lane) {
  if (use.bytes.size() == 0) return;
  const auto last = cut_at(use.bytes.end);
  for (auto segment = cut_at(use.bytes.begin); segment != last; ++segment) {
    const Segment& state = segment->second;
    task.depend_on(state.writer);
    if (!use.discards && !state.valid.empty()) {
      task.depend_on(replica_at(use.place, segment, lane).ready);
    }
    if (use.writes) {
      for (const Completion& reader : state.readers) task.depend_on(reader);
    }
  }
}

void Contents::record(const Use& use, Task& task, const std::shared_ptr<Lane>& lane) {
  if (use.bytes.size() == 0) return;
  const auto last = cut_at(use.bytes.end);
  const auto first = cut_at(use.bytes.begin);
  if (!use.writes) {
    for (auto segment = first; segment != last; ++segment) {
      add_reader(segment->second.readers, task.completion());
    }
    return;
  }
  was_written_ = true;
  segments_.erase(std::next(first), last);
  Segment& state = first->second;
  state.end = use.bytes.end;
  state.writer = task.completion();
  state.readers.clear();
  state.valid.assign(1, {use.place, state.writer, use.place == nullptr ? nullptr : lane});
}

HostHold::HostHold(const Use& use)
    : task_(std::make_shared<Task>(Task::Kind::marker, nullptr, nullptr)) {
  task_->holder = std::this_thread::get_id();
  order_after_buffers(task_, nullptr, {&use, 1});
  for (const Completion& earlier : task_->dependencies()) {
    // A thread that waited for its own host accessor would never wake.
    if (!earlier.task || earlier.task->holder != task_->holder) earlier.wait();
  }
}

HostHold::~HostHold() { Task::resume({task_}); }

}  // namespace falx

// Sorts the records of a log by work-item, up to each flush.
#pragma once

#include <falx/stream_handle.hpp>

#include <map>
#include <span>
#include <string>
#include <vector>

namespace falx {

using Piece = std::vector<const StreamRecord*>;
using PiecesByWorkItem = std::map<std::uint64_t, Piece>;

/// Calls `visit(piece)` in the order of the flushes, and returns what was left unflushed.
template <typename Visit>
PiecesByWorkItem for_each_flushed_piece(std::span<const StreamRecord> records, Visit visit) {
  PiecesByWorkItem unflushed;
  std::vector<PiecesByWorkItem::node_type> spare;  // Saves two allocations for each line.
  for (const StreamRecord& record : records) {
    auto piece = unflushed.find(record.work_item);
    if (piece == unflushed.end() && spare.empty()) {
      piece = unflushed.try_emplace(record.work_item).first;
    } else if (piece == unflushed.end()) {
      spare.back().key() = record.work_item;
      piece = unflushed.insert(std::move(spare.back())).position;
      spare.pop_back();
    }
    piece->second.push_back(&record);
    if (record.is_flushed == 0) continue;
    visit(piece->second);
    piece->second.clear();
    spare.push_back(unflushed.extract(piece));
  }
  return unflushed;
}

inline void append_text(std::string& out, const StreamRecord& record) {
  for (std::uint64_t rest = record.value; rest != 0; rest >>= 8) out += static_cast<char>(rest);
}

}  // namespace falx

#include "history.hpp"

#include <algorithm>

namespace falx::host {
namespace {

constexpr std::size_t history_page_bytes = 256;
constexpr std::size_t word_bytes = 4;
/// Past this it starts anew, so races between accesses that are further apart go unseen.
constexpr std::size_t most_history_bytes = 1 << 30;

}  // namespace

void History::clear() {
  pages_.clear();
  cell_count_ = 0;
}

/// The bytes are within one page.
std::span<History::Cell> History::cells_of(std::uintptr_t address, std::size_t bytes) {
  if (cell_count_ * sizeof(Cell) > most_history_bytes) clear();
  Page& page = pages_[address / history_page_bytes];
  const std::size_t wanted =
      history_page_bytes / ((address | bytes) % word_bytes == 0 ? word_bytes : 1);
  if (page.size() < wanted) {
    Page finer(wanted);
    for (std::size_t cell = 0; !page.empty() && cell < wanted; ++cell)
      finer[cell] = page[cell / word_bytes];
    cell_count_ += wanted - page.size();
    page = std::move(finer);
  }
  const std::size_t cell_bytes = page.size() == history_page_bytes ? 1 : word_bytes;
  return std::span{page}.subspan(address % history_page_bytes / cell_bytes, bytes / cell_bytes);
}

History::Findings History::add(std::uintptr_t address, std::size_t bytes, const Entry& access,
                               const Ordering& ordering) {
  Findings findings;
  const auto is_past = [&](const Entry& earlier) {
    return earlier.time == 0 ||
           ordering.comes_after(access.step.item, earlier.step.item, earlier.time);
  };
  const auto compare = [&](const Entry& earlier) {
    if (!(earlier.is_atomic && access.is_atomic) && !is_past(earlier)) findings.rival = earlier;
  };
  for (const std::uintptr_t end = address + bytes; address < end;) {
    const std::size_t part =
        std::min(end - address, history_page_bytes - address % history_page_bytes);
    for (Cell& cell : cells_of(address, part)) {
      findings.was_written |= cell.write.time != 0;
      compare(cell.write);
      if (access.writes) {
        for (const Entry& read : cell.reads) compare(read);
        cell.write = access;
      } else {
        cell.reads[is_past(cell.reads[0]) ? 0 : 1] = access;
      }
    }
    address += part;
  }
  return findings;
}

}  // namespace falx::host

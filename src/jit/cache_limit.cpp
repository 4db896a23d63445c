// A tally beside each folder spares a look at all its entries. It errs only upwards, and a new
// count replaces it when it is missing, damaged or over the limit.
#include "jit/cache_limit.hpp"

#include "jit/cache_entry.hpp"
#include "runtime/rounding.hpp"

#include <sys/stat.h>

#include <charconv>
#include <map>

namespace falx::jit {
namespace {

std::size_t bytes_on_disk(std::size_t bytes) { return round_up(bytes + 1, 4096); }

/// Keeps the most recently used files that fit in `room`, and returns their size.
std::size_t keep_newest(const std::filesystem::path& folder, std::size_t room) {
  std::multimap<time_t, std::pair<std::filesystem::path, std::size_t>, std::greater<>> by_use;
  std::error_code error;
  for (std::filesystem::directory_iterator file{folder, error}; !error && file != end(file);
       file.increment(error))
    if (struct stat status{}; lstat(file->path().c_str(), &status) == 0)
      by_use.emplace(std::max(status.st_atime, status.st_mtime),
                     std::pair{file->path(), bytes_on_disk(status.st_size)});
  std::size_t kept = 0;
  for (const auto& [used, file] : by_use)
    if (kept + file.second <= room || unlink(file.first.c_str()) != 0) kept += file.second;
  return kept;
}

}  // namespace

void make_room(const std::filesystem::path& folder, std::size_t bytes) {
  const File turn = claim_tally(folder);
  const std::filesystem::path tally = std::filesystem::path{folder} += ".size";
  const std::string written = read_entry(tally);
  std::size_t total = cache_folder_bytes;
  std::from_chars(written.data(), written.data() + written.size(), total);
  if (total + bytes_on_disk(bytes) > cache_folder_bytes)
    total = keep_newest(folder, cache_folder_bytes / 4 * 3);
  write_entry(tally, std::to_string(total + bytes_on_disk(bytes)));
}

}  // namespace falx::jit

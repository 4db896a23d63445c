#pragma once

#include <filesystem>

namespace falx::jit {

inline constexpr std::size_t cache_folder_bytes = 512 << 20;

/// Counts a new entry. If that overfills the folder, it removes those that were longest unused.
void make_room(const std::filesystem::path& folder, std::size_t bytes);

}  // namespace falx::jit

// What the generator and the harness agree on.
#pragma once

namespace falx::differential {

inline constexpr int input_types = 6;
/// In elements. Each input then fills whole pages, and has a guard page at either end.
inline constexpr int input_length = 4096;

inline constexpr int output_count = 4;
/// An output has a record for each work-item, and this many more.
inline constexpr int spare_records = 64;
inline constexpr int max_fields = 8;

inline constexpr int tally_rows = 16;
inline constexpr int tally_length = 32;

inline constexpr int max_items = 2048;
inline constexpr int max_small = 40;
inline constexpr int max_trips = 5;
inline constexpr int max_shift = 6;

}  // namespace falx::differential

// The steps that all group algorithms are made of: shuffles within a sub-group, then one slot of
// scratch memory for each sub-group.
//
// The loops are bounded by the largest size of a sub-group, which a CPU knows when it compiles,
// and no shuffle lies under a condition that differs between lanes. That size may be any number,
// and any sub-group may be partial: Intel's CPU driver starts a new one in each row of a group.
#pragma once

#include <sycl/group.hpp>
#include <sycl/sub_group.hpp>

#include <utility>

namespace sycl::detail {

/// A value of any type, as the words that shuffles and scratch memory carry. Scratch memory holds
/// one type after another, hence may_alias.
template <typename T>
struct __attribute__((may_alias)) Words {
  using Word = UnsignedOfSize<alignof(T) >= 8 ? 8 : 4>;
  static constexpr std::size_t count = (sizeof(T) + sizeof(Word) - 1) / sizeof(Word);
  Word words[count];

  static Words of(const T& value) {
    Words result{};
    __builtin_memcpy(result.words, &value, sizeof(T));
    return result;
  }

  /// Takes a value to overwrite, since T may have no default constructor.
  T over(T value) const {
    __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
    return value;
  }
};

inline std::uint32_t shuffle_word(std::uint32_t word, std::uint32_t lane) {
  return __falx_shuffle_32(word, lane);
}
inline std::uint64_t shuffle_word(std::uint64_t word, std::uint32_t lane) {
  return __falx_shuffle_64(word, lane);
}

template <typename T, std::size_t... Index>
Words<T> shuffle_words(const Words<T>& mine, std::uint32_t lane, std::index_sequence<Index...>) {
  return {{detail::shuffle_word(mine.words[Index], lane)...}};
}

template <typename T>
T shuffle(const T& x, std::uint32_t lane) {
  return detail::shuffle_words(Words<T>::of(x), lane, std::make_index_sequence<Words<T>::count>{})
      .over(x);
}

/// Work-items with `writes` put `x` into `slot`; then all return `read(slots)`. The second barrier
/// frees the slots for the next collective.
template <typename T, typename Read>
T exchange(const T& x, bool writes, std::uint32_t slot, Read read) {
  auto* const slots = static_cast<Words<T>*>(__falx_group_scratch(sizeof(Words<T>)));
  if (writes) slots[slot] = Words<T>::of(x);
  __falx_group_barrier(falx::MemoryScope::work_group);
  const T result = read([&](std::uint32_t index) { return Words<T>(slots[index]).over(x); });
  __falx_group_barrier(falx::MemoryScope::work_group);
  return result;
}

/// Combines the `x` of one lane from each of the first `count` sub-groups, at least one.
template <typename T, typename Op>
T combine_sub_groups(const T& x, std::uint32_t lane, std::uint32_t count, Op op) {
  return detail::exchange(x, __falx_sub_group_local_id() == lane, __falx_sub_group_id(),
                          [&](auto slot) {
                            T total = slot(0);
                            for (std::uint32_t i = 1; i < count; ++i) total = op(total, slot(i));
                            return total;
                          });
}

/// Leaves in lane 0 the combination of all lanes.
template <typename T, typename Op>
T reduce_to_first_lane(T x, Op op) {
  const std::uint32_t lane = __falx_sub_group_local_id();
  for (std::uint32_t step = 1; step < __falx_sub_group_max_size(); step *= 2) {
    const T other = detail::shuffle(x, lane ^ step);
    if ((lane | step) < __falx_sub_group_size()) x = op(x, other);
  }
  return x;
}

template <typename T, typename Op>
T scan_lanes(T x, Op op) {
  const std::uint32_t lane = __falx_sub_group_local_id();
  for (std::uint32_t step = 1; step < __falx_sub_group_max_size(); step *= 2) {
    const T below = detail::shuffle(x, lane - step);
    if (lane >= step) x = op(below, x);
  }
  return x;
}

/// The combination of all earlier sub-groups, from each lane's result of scan_lanes. It means
/// nothing in the first sub-group.
template <typename T, typename Op>
T earlier_sub_groups(const T& scanned, Op op) {
  return detail::combine_sub_groups(scanned, __falx_sub_group_size() - 1, __falx_sub_group_id(),
                                    op);
}

/// The work-items of a group visit [begin, end) together. The loop has only the full rounds, so it
/// is scalar on a CPU, and a GPU can have the loads of several in flight.
template <typename Group, typename Visit>
void for_each_stride(Group group, std::size_t begin, std::size_t end, Visit visit) {
  const std::size_t step = group.get_local_linear_range();
  const std::size_t rounds = (end - begin) / step;
  std::size_t index = begin + group.get_local_linear_id();
  for (std::size_t round = 0; round < rounds; ++round, index += step) visit(index);
  if (index < end) visit(index);
}

/// `Op`, made to return T where arithmetic would promote it.
template <typename T, typename Op>
struct Closed {
  Op op;
  T operator()(const T& x, const T& y) const { return static_cast<T>(op(x, y)); }
};

}  // namespace sycl::detail

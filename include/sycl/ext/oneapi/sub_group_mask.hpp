// sycl_ext_oneapi_sub_group_mask.
#pragma once

#include <sycl/group_algorithms.hpp>
#include <sycl/marray.hpp>

namespace sycl::ext::oneapi {

struct sub_group_mask {
  static constexpr std::size_t max_bits = 64;

  struct reference {
    reference(const reference&) = default;
    reference& operator=(bool x) {
      mask_.set(index_, x);
      return *this;
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns the bit.
    reference& operator=(const reference& x) { return *this = static_cast<bool>(x); }
    operator bool() const { return mask_.test(index_); }
    bool operator~() const { return !mask_.test(index_); }
    reference& flip() { return *this = ~*this; }

  private:
    friend sub_group_mask;
    reference(sub_group_mask& mask, std::size_t index) : mask_(mask), index_(index) {}

    sub_group_mask& mask_;
    std::size_t index_;
  };

  sub_group_mask() = default;
  sub_group_mask(unsigned long long val) : bits_(val & valid()) {}
  template <typename T, std::size_t K>
  sub_group_mask(const marray<T, K>& val) {
    insert_bits(val);
  }

  bool operator[](id<1> index) const { return test(index); }
  reference operator[](id<1> index) { return {*this, index[0]}; }
  bool test(id<1> index) const { return (bits_ & shifted_left(1, index[0])) != 0; }
  bool all() const { return bits_ == valid(); }
  bool any() const { return bits_ != 0; }
  bool none() const { return bits_ == 0; }
  std::uint32_t count() const { return __builtin_popcountll(bits_); }
  std::uint32_t size() const { return size_; }
  id<1> find_low() const { return none() ? size_ : __builtin_ctzll(bits_); }
  id<1> find_high() const { return none() ? size_ : 63 - __builtin_clzll(bits_); }

  template <typename T>
  void insert_bits(const T& bits, id<1> pos = 0) {
    using Word = detail::BitsOf<detail::ElementOf<T>>;
    for (std::size_t i = 0; i < detail::Shape<T>::count; ++i) {
      const std::size_t first = pos[0] + 8 * sizeof(Word) * i;
      bits_ &= ~shifted_left(static_cast<Word>(-1), first);
      bits_ |= shifted_left(static_cast<Word>(detail::element_at(bits, i)), first) & valid();
    }
  }
  template <typename T>
  void extract_bits(T& out, id<1> pos = 0) const {
    out = detail::generate<T>([&](std::size_t i) {
      return shifted_right(bits_, pos[0] + 8 * sizeof(detail::ElementOf<T>) * i);
    });
  }

  void set() { bits_ = valid(); }
  void set(id<1> index, bool value = true) {
    if (test(index) != value) flip(index);
  }
  void reset() { bits_ = 0; }
  void reset(id<1> index) { set(index, false); }
  void reset_low() { bits_ &= bits_ - 1; }
  void reset_high() { reset(find_high()); }
  void flip() { bits_ ^= valid(); }
  void flip(id<1> index) { bits_ ^= shifted_left(1, index[0]) & valid(); }

  bool operator==(const sub_group_mask& rhs) const { return bits_ == rhs.bits_; }
  bool operator!=(const sub_group_mask& rhs) const { return bits_ != rhs.bits_; }

  sub_group_mask operator~() const { return with(~bits_); }
  sub_group_mask operator<<(std::size_t n) const { return with(shifted_left(bits_, n)); }
  sub_group_mask operator>>(std::size_t n) const { return with(shifted_right(bits_, n)); }
  friend sub_group_mask operator&(const sub_group_mask& a, const sub_group_mask& b) {
    return a.with(a.bits_ & b.bits_);
  }
  friend sub_group_mask operator|(const sub_group_mask& a, const sub_group_mask& b) {
    return a.with(a.bits_ | b.bits_);
  }
  friend sub_group_mask operator^(const sub_group_mask& a, const sub_group_mask& b) {
    return a.with(a.bits_ ^ b.bits_);
  }
  sub_group_mask& operator&=(const sub_group_mask& rhs) { return *this = *this & rhs; }
  sub_group_mask& operator|=(const sub_group_mask& rhs) { return *this = *this | rhs; }
  sub_group_mask& operator^=(const sub_group_mask& rhs) { return *this = *this ^ rhs; }
  sub_group_mask& operator<<=(std::size_t n) { return *this = *this << n; }
  sub_group_mask& operator>>=(std::size_t n) { return *this = *this >> n; }

private:
  static std::uint64_t shifted_left(std::uint64_t bits, std::size_t n) {
    return n < max_bits ? bits << n : 0;
  }
  static std::uint64_t shifted_right(std::uint64_t bits, std::size_t n) {
    return n < max_bits ? bits >> n : 0;
  }
  std::uint64_t valid() const { return shifted_left(1, size_) - 1; }
  sub_group_mask with(std::uint64_t bits) const {
    sub_group_mask result = *this;
    result.bits_ = bits & valid();
    return result;
  }

  /// The host may make one too, to receive a kernel's.
  std::uint32_t size_ = __falx_is_device() ? __falx_sub_group_max_size() : max_bits;
  std::uint64_t bits_ = 0;
};

template <typename Group, detail::WhenSubGroup<Group> = 0>
sub_group_mask group_ballot(Group g, bool predicate = true) {
  const std::uint64_t own = std::uint64_t{predicate} << g.get_local_linear_id();
  // Half the width is half the shuffles on a GPU, and half the registers on a CPU.
  if (__falx_sub_group_max_size() <= 32)
    return sycl::reduce_over_group(g, static_cast<std::uint32_t>(own), sycl::bit_or<>());
  return sycl::reduce_over_group(g, own, sycl::bit_or<>());
}

}  // namespace sycl::ext::oneapi

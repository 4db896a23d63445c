// The device's side of printf. A call logs its format, its arguments and an empty record that is
// flushed. A string takes records of text up to one with room to spare.
#pragma once

#include <falx/device_variable.hpp>
#include <falx/stream_handle.hpp>

#include <type_traits>

namespace falx {

/// How many records a launch can log.
inline constexpr std::uint32_t print_log_capacity = 1U << 18;

/// In a kernel its address is that of the log's count, which follows the records.
struct PrintLog {
  DeviceVariableHeader header{print_log_identity};
};
inline PrintLog print_log;

/// Whether this character ends a conversion such as `%-8.3lf`.
constexpr bool ends_conversion(char letter) {
  const int lower = letter | 0x20;
  return letter == '%' || (lower >= 'a' && lower <= 'z' && lower != 'h' && lower != 'l' &&
                           lower != 'j' && lower != 'z' && lower != 't');
}

class PrintCall {
  using Kind = StreamRecord::Kind;

public:
  explicit PrintCall(const char* format) : rest_(format) { add_text(format); }

  template <typename T>
  void add(T value) {
    [[maybe_unused]] const char conversion = next_conversion();
    if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
      if constexpr (std::is_convertible_v<T, const char*>) {
        if (conversion == 's') return add_text(value != nullptr ? value : "(null)");
      }
      add_record(Kind::address, reinterpret_cast<std::uintptr_t>(value));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      add_record(Kind::signed_integer, static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_same_v<T, double>) {
      add_record(Kind::double_bits, __builtin_bit_cast(std::uint64_t, value));
    } else {
      add_record(Kind::float_bits, __builtin_bit_cast(std::uint32_t, static_cast<float>(value)));
    }
  }

  static void finish() { add_record(Kind::text, 0, true); }

private:
  static void add_record(Kind kind, std::uint64_t value, bool is_last = false) {
    auto* end = reinterpret_cast<StreamRecord*>(&print_log);
    append_record(*reinterpret_cast<std::uint32_t*>(end), end - (print_log_capacity + 1),
                  print_log_capacity, {0, value, {}, kind, is_last});
  }

  static void add_text(const char* text) {
    for (int length = 8; length == 8; text += length) {
      std::uint64_t word = 0;
      for (length = 0; length < 8 && text[length] != '\0'; ++length)
        word |= std::uint64_t{static_cast<unsigned char>(text[length])} << 8 * length;
      add_record(Kind::text, word);
    }
  }

  /// What takes the next argument: a conversion's letter, `*`, or nothing.
  char next_conversion() {
    while (const char letter = *rest_) {
      ++rest_;
      if (in_conversion_ && (letter == '*' || (letter != '%' && ends_conversion(letter)))) {
        in_conversion_ = letter == '*';
        return letter;
      }
      if (letter == '%') in_conversion_ = !in_conversion_;
    }
    return '\0';
  }

  const char* rest_;
  bool in_conversion_ = false;
};

}  // namespace falx

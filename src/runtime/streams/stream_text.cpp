#include "runtime/streams/stream_text.hpp"

#include <bit>
#include <map>
#include <sstream>
#include <vector>

namespace falx {
namespace {

using Kind = StreamRecord::Kind;
using std::ios;

ios::fmtflags flags_of(const StreamFormat& format) {
  using enum StreamFormat::Notation;
  const ios::fmtflags bases[] = {ios::dec, ios::hex, ios::oct};  // In the order of Base.
  ios::fmtflags flags = ios::boolalpha | bases[static_cast<int>(format.base)];
  if (format.notation == fixed || format.notation == hexadecimal) flags |= ios::fixed;
  if (format.notation == scientific || format.notation == hexadecimal) flags |= ios::scientific;
  if (format.show_base) flags |= ios::showbase;
  if (format.show_plus) flags |= ios::showpos;
  return flags;
}

void write(std::ostream& out, const StreamRecord& record) {
  const std::uint64_t value = record.value;
  out.flags(flags_of(record.format));
  out.precision(record.format.has_precision ? record.format.precision : 6);
  out.width(record.format.width);
  switch (record.kind) {
    case Kind::text:
      for (std::uint64_t rest = value; rest != 0; rest >>= 8) out.put(static_cast<char>(rest));
      break;
    case Kind::character: out.put(static_cast<char>(value)); break;
    case Kind::boolean: out << (value != 0); break;
    case Kind::signed_integer: out << static_cast<std::int64_t>(value); break;
    case Kind::unsigned_integer: out << value; break;
    case Kind::float_bits: out << std::bit_cast<float>(static_cast<std::uint32_t>(value)); break;
    case Kind::double_bits: out << std::bit_cast<double>(value); break;
    case Kind::address: out << std::hex << std::showbase << value; break;
  }
}

}  // namespace

std::string text_of(std::span<const StreamRecord> records, bool some_are_lost) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  std::map<std::uint64_t, std::vector<StreamRecord>> unflushed;
  for (const StreamRecord& record : records) {
    auto& piece = unflushed[record.work_item];
    piece.push_back(record);
    if (record.is_flushed == 0) continue;
    for (const StreamRecord& part : piece) write(out, part);
    unflushed.erase(record.work_item);
  }
  for (const auto& [work_item, piece] : unflushed) {
    for (const StreamRecord& part : piece) write(out, part);
    if (some_are_lost && !out.view().ends_with('\n')) out.put('\n');
  }
  return std::move(out).str();
}

}  // namespace falx

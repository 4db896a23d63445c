// An interpreter for the PTX that Falx makes. All state spaces share the process's addresses.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace falx::test::ptx {

/// The registers that every thread has, ahead of the code's own.
enum Register : std::uint32_t {
  zero,
  discarded,
  carry,
  thread_id,
  block_x,
  block_y,
  block_z,
  private_base,
  shared_base,
  parameter_base,
  first_own_register,
};

/// A register plus a constant. That also covers numbers, variables, addresses and labels.
struct Operand {
  std::uint32_t base = zero;
  std::uint64_t offset = 0;
};

struct Type {
  char kind = 'b';  ///< As in PTX: b, u, s or f.
  unsigned bits = 64;
};

struct Function {
  std::size_t start = 0;
  std::vector<Operand> parameters;  ///< The result first, if there is one.
};

struct Instruction;
using Arguments = std::array<std::uint64_t, 4>;
using Formula = std::uint64_t (*)(const Instruction&, const Arguments&);

enum class Action {
  compute,
  load,
  store,
  atomic,
  pack,
  unpack,
  add_with_carry,
  branch,
  call,
  leave,
  barrier,
  warp_barrier,
  shuffle,
  active_mask,
  match,
  nothing
};

struct Instruction {
  Action action = Action::compute;
  Formula formula = nullptr;  ///< To compute, or to combine for an atomic.
  Type type;                  ///< Of the result.
  Type source;
  unsigned width = 1;  ///< Of a vector.
  bool is_shared = false;
  bool flushes = false;
  bool subtracts = false;
  bool takes_carry = false;
  Operand guard{zero, 1};
  bool guard_is_negated = false;
  std::vector<Operand> operands;  ///< With vectors and lists written out.
  const Function* callee = nullptr;
};

struct Module {
  /// Throws std::runtime_error for what it does not know.
  explicit Module(std::string_view text);

  std::vector<Instruction> code;
  std::vector<std::size_t> labels;
  std::map<std::string, Function> functions;
  std::deque<std::vector<std::max_align_t>> globals;
  std::uint32_t registers = first_own_register;
  std::size_t private_bytes = 0;
  std::size_t parameter_bytes = 0;
  std::size_t max_threads = 0;
};

/// Fills in all but the operands and the guard, from a word such as `mul.hi.u32`.
Instruction decode(std::string_view word);

/// The low bits of `value`, extended as the type says.
std::uint64_t extend(std::uint64_t value, Type type);

enum class Outcome { finished, illegal_address, misaligned_address, deadlock };

struct Grid {
  std::array<unsigned, 3> blocks;
  unsigned threads;
  std::size_t shared_bytes;
};

Outcome run(const Module& module, const Grid& grid, const void* parameter);

}  // namespace falx::test::ptx

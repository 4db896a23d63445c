// Blocks run one after another, and the threads of a block by turns.
#include "ptx.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

namespace falx::test::ptx {
namespace {

constexpr unsigned warp_size = 32;
/// So that a thread which waits for another in a loop lets it run.
constexpr int steps_in_a_turn = 2000;

struct Fault {
  Outcome outcome;
};

struct alignas(256) Page {
  std::byte bytes[256];
};

/// New memory holds no zeros, as on a GPU.
std::vector<Page> memory_of(std::size_t bytes) {
  std::vector<Page> pages(bytes / sizeof(Page) + 1);
  std::memset(pages.data(), 0xa5, pages.size() * sizeof(Page));
  return pages;
}

std::uint64_t address_of(const std::vector<Page>& memory) {
  return std::bit_cast<std::uint64_t>(memory.data());
}

class Thread {
public:
  enum class State { running, at_barrier, at_warp_step, done };

  Thread(const Module& module, std::size_t shared_bytes)
      : registers(module.registers),
        module_{module},
        shared_bytes_{shared_bytes},
        private_{memory_of(module.private_bytes)} {
    registers[private_base] = address_of(private_);
  }

  void take_turn() {
    for (int steps = 0; steps < steps_in_a_turn && state == State::running; ++steps) {
      const Instruction& step = module_.code[next++];
      if ((value(step.guard) != 0) != step.guard_is_negated) perform(step);
    }
  }

  const Instruction& latest() const { return module_.code[next - 1]; }
  std::uint64_t value(Operand operand) const { return registers[operand.base] + operand.offset; }

  std::vector<std::uint64_t> registers;
  std::size_t next = 0;
  State state = State::done;

private:
  void perform(const Instruction& step) {
    const std::span<const Operand> operands = step.operands;
    switch (step.action) {
      case Action::compute:
        return set(operands[0], step.formula(step, arguments(operands.subspan(1))), step.type);
      case Action::load: return load(step);
      case Action::store: return store(step);
      case Action::atomic: return update(step);
      case Action::pack: return pack(step);
      case Action::unpack: return unpack(step);
      case Action::add_with_carry: return add_with_carry(step);
      case Action::branch:
        next = module_.labels[operands[1 + static_cast<std::uint32_t>(value(operands[0]))].offset];
        return;
      case Action::call: return call(step);
      case Action::leave: return leave();
      case Action::barrier: state = State::at_barrier; return;
      case Action::warp_barrier:
      case Action::active_mask:
      case Action::match:
      case Action::shuffle: state = State::at_warp_step; return;
      case Action::nothing: return;
    }
  }

  void set(Operand target, std::uint64_t bits, Type type) {
    registers[target.base] = extend(bits, type);
  }

  Arguments arguments(std::span<const Operand> operands) const {
    Arguments values{};
    std::ranges::transform(operands, values.begin(), [&](Operand each) { return value(each); });
    return values;
  }

  std::byte* reach(const Instruction& step, Operand operand) const {
    const std::uint64_t address = value(operand);
    const std::size_t bytes = step.width * step.type.bits / 8;
    constexpr std::uint64_t unmapped = 4096;
    if (address < unmapped ||
        (step.is_shared && (address < registers[shared_base] ||
                            address + bytes > registers[shared_base] + shared_bytes_)))
      throw Fault{Outcome::illegal_address};
    if (address % bytes != 0) throw Fault{Outcome::misaligned_address};
    return std::bit_cast<std::byte*>(address);
  }

  void load(const Instruction& step) {
    const std::size_t bytes = step.type.bits / 8;
    const std::byte* from = reach(step, step.operands.back());
    for (unsigned element = 0; element < step.width; ++element) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, from + element * bytes, bytes);
      set(step.operands[element], bits, step.type);
    }
  }

  void store(const Instruction& step) const {
    const std::size_t bytes = step.type.bits / 8;
    std::byte* to = reach(step, step.operands[0]);
    for (unsigned element = 0; element < step.width; ++element) {
      const std::uint64_t bits = value(step.operands[1 + element]);
      std::memcpy(to + element * bytes, &bits, bytes);
    }
  }

  void update(const Instruction& step) {
    std::byte* place = reach(step, step.operands[1]);
    Arguments values = arguments(std::span{step.operands}.subspan(1));
    std::memcpy(values.data(), place, step.type.bits / 8);
    const std::uint64_t result = step.formula(step, values);
    std::memcpy(place, &result, step.type.bits / 8);
    set(step.operands[0], values[0], step.type);
  }

  static Type part_of(const Instruction& step) {
    return {'b', step.type.bits / static_cast<unsigned>(step.operands.size() - 1)};
  }

  void pack(const Instruction& step) {
    std::uint64_t bits = 0;
    for (std::size_t part = step.operands.size() - 1; part > 0; --part)
      bits = bits << part_of(step).bits | extend(value(step.operands[part]), part_of(step));
    set(step.operands[0], bits, step.type);
  }

  void unpack(const Instruction& step) {
    const std::uint64_t bits = value(step.operands.back());
    for (std::size_t part = 0; part + 1 < step.operands.size(); ++part)
      set(step.operands[part], bits >> part * part_of(step).bits, part_of(step));
  }

  void add_with_carry(const Instruction& step) {
    __extension__ using Wide = __int128;
    const Type type{'u', step.type.bits};
    const Wide term =
        Wide{extend(value(step.operands[2]), type)} + (step.takes_carry ? registers[carry] : 0);
    const Wide sum = extend(value(step.operands[1]), type) + (step.subtracts ? -term : term);
    registers[carry] = sum >> type.bits & 1;
    set(step.operands[0], sum, type);
  }

  /// Falx passes nothing wider than a word.
  void pass(Operand to, Operand from) const {
    std::memcpy(std::bit_cast<void*>(value(to)), std::bit_cast<void*>(value(from)), 8);
  }

  void call(const Instruction& step) {
    for (std::size_t index = 0; index < step.operands.size(); ++index)
      pass(step.callee->parameters[index], step.operands[index]);
    returns_.push_back(std::exchange(next, step.callee->start));
  }

  void leave() {
    if (returns_.empty()) {
      state = State::done;
      return;
    }
    next = returns_.back();
    returns_.pop_back();
    pass(latest().operands[0], latest().callee->parameters[0]);
  }

  const Module& module_;
  std::size_t shared_bytes_;
  std::vector<Page> private_;
  std::vector<std::size_t> returns_;
};

using enum Thread::State;

std::uint64_t lanes_where(std::span<const Thread> warp, auto test) {
  std::uint64_t lanes = 0;
  for (unsigned lane = 0; lane < warp.size(); ++lane)
    if (test(warp[lane])) lanes |= std::uint64_t{1} << lane;
  return lanes;
}

std::uint64_t result_in_lane(std::span<const Thread> warp, unsigned lane, std::uint64_t members) {
  const Thread& own = warp[lane];
  const Instruction& step = own.latest();
  if (step.action == Action::active_mask) return members;
  if (step.action == Action::match)
    return members & lanes_where(warp, [&](const Thread& other) {
             return other.value(step.operands[1]) == own.value(step.operands[1]);
           });
  const std::uint64_t kept = own.value(step.operands[3]) >> 8;
  const std::uint64_t source = ((lane & kept) | (own.value(step.operands[2]) & ~kept)) % warp_size;
  return source < warp.size() ? warp[source].value(step.operands[1]) : 0;
}

/// Finishes the warp's step of one lane, once all that it names have come or ended.
void meet(std::span<Thread> warp, const Thread& asker) {
  const Instruction& step = asker.latest();
  const std::uint64_t here = lanes_where(warp, [&](const Thread& other) {
    return other.state == at_warp_step && other.next == asker.next;
  });
  const std::uint64_t alive =
      lanes_where(warp, [](const Thread& each) { return each.state != done; });
  const std::uint64_t members =
      step.action == Action::active_mask ? here : asker.value(step.operands.back()) & alive;
  if ((members & ~here) != 0) return;

  const bool has_result = step.action != Action::warp_barrier;
  std::vector<std::pair<Thread*, std::uint64_t>> results;
  for (unsigned lane = 0; lane < warp.size(); ++lane)
    if ((members >> lane & 1) != 0)
      results.emplace_back(&warp[lane], has_result ? result_in_lane(warp, lane, members) : 0);
  for (const auto [member, result] : results) {
    if (has_result) member->registers[step.operands[0].base] = result;
    member->state = running;
  }
}

void run_block(std::span<Thread> threads) {
  const auto any_is = [&](Thread::State state) {
    return std::ranges::contains(threads, state, &Thread::state);
  };
  while (any_is(running)) {
    for (Thread& thread : threads) thread.take_turn();
    for (std::size_t index = 0; index < threads.size(); ++index) {
      const std::size_t first = index - index % warp_size;
      if (threads[index].state == at_warp_step)
        meet(threads.subspan(first, std::min<std::size_t>(warp_size, threads.size() - first)),
             threads[index]);
    }
    if (any_is(running)) continue;
    if (any_is(at_warp_step)) throw Fault{Outcome::deadlock};
    for (Thread& thread : threads)
      if (thread.state == at_barrier) thread.state = running;
  }
}

}  // namespace

Outcome run(const Module& module, const Grid& grid, const void* parameter) try {
  const std::vector<Page> shared = memory_of(grid.shared_bytes);
  std::vector<Page> parameters = memory_of(module.parameter_bytes);
  std::memcpy(parameters.data(), parameter, module.parameter_bytes);
  std::vector<Thread> threads;
  for (unsigned id = 0; id < grid.threads; ++id) {
    auto& registers = threads.emplace_back(module, grid.shared_bytes).registers;
    registers[thread_id] = id;
    registers[shared_base] = address_of(shared);
    registers[parameter_base] = address_of(parameters);
  }

  const std::size_t start = module.functions.at("falx_kernel").start;
  const auto [width, height, depth] = grid.blocks;
  for (std::uint64_t block = 0; block < std::uint64_t{width} * height * depth; ++block) {
    for (Thread& thread : threads) {
      thread.registers[block_x] = block % width;
      thread.registers[block_y] = block / width % height;
      thread.registers[block_z] = block / width / height;
      thread.next = start;
      thread.state = running;
    }
    run_block(threads);
  }
  return Outcome::finished;
} catch (const Fault& fault) {
  return fault.outcome;
}

}  // namespace falx::test::ptx

#pragma once

#include "mapping.hpp"

#include <boost/context/stack_context.hpp>

#include <vector>

namespace falx::host {

/// The stacks of one thread's fibers. A stack is reused as soon as its fiber ends.
class FiberStacks {
public:
  FiberStacks() = default;
  FiberStacks(const FiberStacks&) = delete;
  ~FiberStacks();

  /// The handle through which Boost.Context takes and returns stacks.
  struct Lender {
    FiberStacks* stacks;
    boost::context::stack_context allocate();
    void deallocate(boost::context::stack_context& stack) noexcept;
  };

  /// Makes sure that this many fibers can exist at once.
  void reserve(std::size_t count) {
    while (owned_.size() < count) add_stack();
  }

  Lender lender() { return {this}; }

private:
  void add_stack();

  std::vector<Mapping> owned_;
  std::vector<boost::context::stack_context> free_;
};

}  // namespace falx::host

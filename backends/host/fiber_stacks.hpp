#pragma once

#include "mapping.hpp"

#include <boost/context/stack_context.hpp>

#include <vector>

namespace falx::host {

/// The stacks of one thread's fibers.
class FiberStacks {
public:
  FiberStacks() = default;
  FiberStacks(const FiberStacks&) = delete;
  ~FiberStacks();

  /// Hands one of them to Boost.Context.
  struct Loan {
    boost::context::stack_context stack;
    boost::context::stack_context allocate() const { return stack; }
    void deallocate(boost::context::stack_context&) const noexcept {}
  };

  void reserve(std::size_t count) {
    while (owned_.size() < count) add_stack();
  }

  Loan lend(std::size_t number) const;

private:
  void add_stack();

  std::vector<Mapping> owned_;
};

}  // namespace falx::host

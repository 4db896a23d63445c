#pragma once

#include "common/driver_kernel.hpp"
#include "specials.hpp"

namespace falx::cuda {

/// A kernel with the forms of it that have been compiled so far.
class Kernel final : public common::DriverKernel {
public:
  Kernel(const Device& device, const KernelImage* image);

  /// Each form is compiled to fit the registers of its groups.
  std::size_t max_group_size() const override { return ptx::max_group_size; }
  bool takes_closure_by_value() const override { return ptx::closure_by_value(image()); }
  /// Null until the compiler has worked once, so that `submit` tells of a bad install.
  std::function<void()> first_compilation(const backend::Launch& launch);

  /// All that a launch needs, but for the members of its arguments that the stream sets.
  struct Plan {
    CUfunc_st* function;
    common::Sizes blocks;
    bool in_one_row;
    unsigned threads;
    unsigned shared_bytes;
  };
  struct alignas(8) Parameter {
    std::byte bytes[ptx::max_parameter_bytes];
  };

  /// Compiles the kernel if this launch needs a new form of it, and writes the parameter.
  Plan plan(const backend::Launch& launch, Parameter& parameter);
  ptx::LaunchArguments& arguments_in(Parameter& parameter) const;

private:
  struct Form {
    Form(const Device& device, const KernelImage& image, const ptx::Variant& wanted);

    const ptx::Variant variant;
    const ptx::Variant compiled;  ///< Shipped code may assume less.
    const std::shared_ptr<Code> plain;
    Specializer specializer;
  };

  ptx::Variant variant_for(const backend::Launch& launch, const common::Sizes& group) const;
  Form& form_for(ptx::Variant variant);
  Code& best_code(Form& form, const backend::Launch& launch, const Parameter& parameter) const;

  const Device& device_;
  std::atomic<bool> was_launched_ = false;
  std::mutex mutex_;
  std::list<Form> forms_;
};

}  // namespace falx::cuda

#pragma once

#include "command.hpp"
#include "jit/code_loader.hpp"
#include "runtime/backend.hpp"

namespace falx::host {

/// A kernel with the forms of it that have been compiled so far.
class Kernel final : public backend::Kernel {
public:
  Kernel(const KernelImage* image, jit::CodeLoader& loader) : image_(image), loader_(loader) {}
  ~Kernel() override;

  std::string_view name() const override;
  std::size_t max_group_size() const override { return cpu::max_group_size; }

  /// Compiles the kernel if this launch needs a new form of it.
  Work plan(const backend::Launch& launch, bool on_fibers);
  /// For the first launch of a kernel that is not in the cache; else empty.
  std::function<void()> first_compilation(const backend::Launch& launch, bool on_fibers);

private:
  struct Form {
    cpu::Variant variant;
    jit::LoadedCode code;
    Form* next;
    std::optional<Specializer> specializer{};
  };

  Work plan_compiled(const backend::Launch& launch);
  Work plan_on_fibers(const backend::Launch& launch);
  Work plan_checked(const backend::Launch& launch);
  HostCopy fiber_launch(const backend::Launch& launch) const;
  Form& form_for(const LaunchShape& shape);
  Form* find(const cpu::Variant& variant) const;
  Form* add(const cpu::Variant& variant);

  const KernelImage* image_;
  jit::CodeLoader& loader_;
  std::atomic<Form*> forms_ = nullptr;  ///< Only ever grows, so reading it takes no lock.
  std::atomic<unsigned> form_count_ = 0;
  std::atomic<bool> was_launched_ = false;
  Cost compiled_cost_;
  Cost fiber_cost_;
};

}  // namespace falx::host

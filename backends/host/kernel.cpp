#include "kernel.hpp"

#include "executor_choice.hpp"
#include "runtime/error.hpp"
#include "runtime/paths.hpp"
#include "runtime/settings.hpp"
#include "shipped.hpp"
#include "variant.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace falx::host {

Kernel::~Kernel() {
  for (Form* form = forms_; form != nullptr;) delete std::exchange(form, form->next);
}

Work Kernel::plan(const backend::Launch& launch, bool on_fibers) {
  const Executor executor = executor_for(image_, launch, on_fibers);
  Work work = executor == Executor::compiled ? plan_compiled(launch)
              : executor == Executor::fibers ? plan_on_fibers(launch)
                                             : plan_checked(launch);
  work.kernel_name = name();
  work.cost = executor == Executor::compiled ? &compiled_cost_ : &fiber_cost_;
  work.items = 1;
  for (const std::size_t size : launch.shape.global) work.items *= size;
  work.may_wait = image_ == nullptr || (image_->needs & needs_concurrency) != 0;
  // Without an image that is a guess, and not worth a thread's own share of a range.
  work.starts_in_order =
      work.may_wait && (image_ != nullptr || launch.shape.kind == KernelKind::nd_range);
  return work;
}

std::function<void()> Kernel::first_compilation(const backend::Launch& launch, bool on_fibers) {
  const LaunchShape& shape = launch.shape;
  // Until the compiler has worked once, the launch waits, so that `submit` tells of a bad install.
  if (forms_ != nullptr || executor_for(image_, launch, on_fibers) != Executor::compiled ||
      !loader_.compilers().has_compiled() || was_launched_.exchange(true) ||
      loader_.is_cached(*image_, specialized_variant(shape)))
    return nullptr;
  return [this, shape] { form_for(shape); };
}

Work Kernel::plan_compiled(const backend::Launch& launch) {
  const LaunchShape& shape = launch.shape;
  Form& form = form_for(shape);
  CompiledCode code{.local_bytes = launch.local_bytes,
                    .specializer = form.specializer ? &*form.specializer : nullptr};
  if (form.specializer)
    code.allocations = common::number_allocations(form.code.kernel().candidates, launch);
  std::ranges::copy(shape.global, code.arguments.global_size);
  std::ranges::copy(shape.local, code.arguments.local_size);
  std::ranges::copy(shape.offset, code.arguments.offset);
  const std::uint64_t tiles = code.use(form.code.kernel());
  return {.action = code, .tiles = tiles};
}

Work Kernel::plan_on_fibers(const backend::Launch& launch) {
  if (launch.host_entry == nullptr) {
    fail(sycl::errc::kernel_not_supported,
         text("cannot run '", name(), "' on the fiber executor: the program has no host copy of ",
              "it. Compile its file, and those of the functions that it calls, with falx++ "
              "-ffalx-keep-host-kernels, or with -O0 -g."));
  }
  const HostCopy copy = fiber_launch(launch);
  return {.action = copy, .tiles = copy.tiles()};
}

Work Kernel::plan_checked(const backend::Launch& launch) {
  if (image_ == nullptr || !precompiled_folder().empty())
    fail(sycl::errc::kernel_not_supported,
         text("FALX_DEBUG cannot check '", name(),
              "'. Build it with falx++, and run it with a whole ",
              "install of Falx, not from the folder that falx-ship made."));
  const cpu::Variant variant{.isa = chosen_isa(), .checked = 1};
  const Form* form = find(variant);
  if (form == nullptr) form = add(variant);
  return {
      .action =
          CheckedKernel{
              fiber_launch(launch), image_, &form->code.kernel(), {std::from_range, launch.views}},
      .tiles = 1};
}

HostCopy Kernel::fiber_launch(const backend::Launch& launch) const {
  if (image_ != nullptr && image_->private_bytes > most_private_bytes_on_fibers)
    fail(sycl::errc::memory_allocation,
         text("cannot run '", name(), "' on fibers: its variables take ", image_->private_bytes,
              " bytes, and the limit is ", most_private_bytes_on_fibers,
              ". Keep large arrays in USM or in a buffer."));
  const std::uint32_t required = image_ != nullptr ? image_->required_sub_group_size : 0;
  return {launch.host_entry,
          launch.shape,
          required != 0 ? required : cpu::default_sub_group_size,
          launch.local_bytes,
          launch.closure.size(),
          launch.variables};
}

Kernel::Form& Kernel::form_for(const LaunchShape& shape) {
  cpu::Variant variant = specialized_variant(shape);
  Form* form = find(variant);
  if (form == nullptr && form_count_ >= max_specializations) {
    variant = generic_variant(shape);
    form = find(variant);
  }
  return *(form != nullptr ? form : add(variant));
}

Kernel::Form* Kernel::find(const cpu::Variant& variant) const {
  Form* form = forms_;
  while (form != nullptr && form->variant != variant) form = form->next;
  return form;
}

/// Two threads may add the same form. The loader compiles it once, and either copy serves.
Kernel::Form* Kernel::add(const cpu::Variant& variant) {
  const bool is_shipped = !precompiled_folder().empty();
  jit::LoadedCode code =
      is_shipped ? load_shipped(*image_, variant) : loader_.load(*image_, variant);
  if (Form* added_meanwhile = find(variant)) return added_meanwhile;
  auto* form = new Form{variant, std::move(code), forms_};
  const cpu::CompiledKernel& compiled = form->code.kernel();
  if (compiled.candidates[0].size != 0 && !is_shipped)
    form->specializer.emplace(Specials{*image_, variant, loader_}, compiled.candidates);
  if (variant.explain != 0)
    std::fputs(text("falx: ", name(), ": ", compiled.explanation, '\n').c_str(), stderr);
  while (!forms_.compare_exchange_weak(form->next, form)) continue;
  ++form_count_;
  return form;
}

std::string_view Kernel::name() const {
  return image_ != nullptr ? image_->read(image_->name) : "a kernel built without falx++";
}

}  // namespace falx::host

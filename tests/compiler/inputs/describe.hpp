// Makes kernels without launching them, so that tests can look at what the compiler embedded.
#pragma once

#include <falx/builtins.hpp>
#include <falx/kernel_body.hpp>
#include <falx/kernel_entry.hpp>

template <typename Name = falx::Unnamed, typename F>
const falx::KernelDescriptor& describe(const F&) {
  return falx::kernel_descriptor<Name, falx::SingleTaskBody<F>, falx::KernelKind::single_task, 1>();
}

template <typename Name = falx::Unnamed, typename F>
const falx::KernelImage& image_of(const F& function) {
  return *describe<Name>(function).image;
}

#pragma once

#include "common/specializer.hpp"
#include "jit/code_loader.hpp"

namespace falx::host {

/// Makes the code of one form for a Specializer.
struct Specials {
  using Code = jit::LoadedCode;

  Code load(const codegen::KnownCaptures& known) const {
    return loader.load(image, knowing(known));
  }
  std::optional<Code> load_if_ready(const codegen::KnownCaptures& known) const {
    return loader.load_if_cached(image, knowing(known));
  }
  void request(const codegen::KnownCaptures& known) const;
  cpu::Variant knowing(const codegen::KnownCaptures& known) const;

  const KernelImage& image;
  cpu::Variant plain;
  jit::CodeLoader& loader;
};

using Specializer = common::Specializer<Specials>;

}  // namespace falx::host

// Reads kernel images from bytes that nobody has checked.
#pragma once

#include <falx/kernel_image.hpp>

#include <llvm/Support/Error.h>

#include <array>
#include <vector>

namespace falx::jit {

/// An aligned copy of an image whose parts all lie within it.
class Image {
public:
  /// Reads the image that `bytes` start with.
  static llvm::Expected<Image> read(llvm::StringRef bytes);

  const KernelImage& header() const { return *reinterpret_cast<const KernelImage*>(words_.data()); }

private:
  std::vector<std::uint64_t> words_;
};

/// The images of an executable, a shared library, an object or an archive, each once.
llvm::Expected<std::vector<Image>> read_images(llvm::StringRef path,
                                               std::string_view section = kernel_image_section);

/// The group size that a launch of this kernel would have, if `group` were asked for.
std::array<std::uint32_t, 3> group_for(const KernelImage& image,
                                       std::array<std::uint32_t, 3> group);

}  // namespace falx::jit

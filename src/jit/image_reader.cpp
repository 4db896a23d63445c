#include "jit/image_reader.hpp"

#include <llvm/Object/Archive.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <cstring>

namespace falx::jit {
namespace {

llvm::Error damaged(const llvm::Twine& how) {
  return llvm::createStringError("a kernel image is damaged: " + how + ". Build the file again.");
}

llvm::Error read_section(llvm::StringRef bytes, std::vector<Image>& images) {
  while (!(bytes = bytes.ltrim('\0')).empty()) {
    auto image = Image::read(bytes);
    if (!image) return image.takeError();
    bytes = bytes.drop_front(image->header().size);
    // Each object of an archive has its own copy of an inline kernel.
    const auto same = [&](const Image& other) {
      return other.header().bytes() == image->header().bytes();
    };
    if (llvm::none_of(images, same)) images.push_back(std::move(*image));
  }
  return llvm::Error::success();
}

llvm::Error read_object(llvm::MemoryBufferRef buffer, std::string_view wanted,
                        std::vector<Image>& images) {
  auto object = llvm::object::ObjectFile::createELFObjectFile(buffer);
  if (!object) return object.takeError();
  for (const llvm::object::SectionRef& section : (*object)->sections()) {
    auto name = section.getName();
    if (!name) return name.takeError();
    if (std::string_view{*name} != wanted) continue;
    auto contents = section.getContents();
    if (!contents) return contents.takeError();
    if (auto error = read_section(*contents, images)) return error;
  }
  return llvm::Error::success();
}

llvm::Error read_file(llvm::MemoryBufferRef buffer, std::string_view wanted,
                      std::vector<Image>& images);

llvm::Error read_archive(llvm::MemoryBufferRef buffer, std::string_view wanted,
                         std::vector<Image>& images) {
  auto archive = llvm::object::Archive::create(buffer);
  if (!archive) return archive.takeError();
  llvm::Error walk_error = llvm::Error::success();
  for (const auto& member : (*archive)->children(walk_error)) {
    auto contents = member.getMemoryBufferRef();
    if (auto error = contents ? read_file(*contents, wanted, images) : contents.takeError())
      return error;
  }
  return walk_error;
}

llvm::Error read_file(llvm::MemoryBufferRef buffer, std::string_view wanted,
                      std::vector<Image>& images) {
  switch (llvm::identify_magic(buffer.getBuffer())) {
    case llvm::file_magic::archive: return read_archive(buffer, wanted, images);
    case llvm::file_magic::elf_relocatable:
    case llvm::file_magic::elf_executable:
    case llvm::file_magic::elf_shared_object: return read_object(buffer, wanted, images);
    case llvm::file_magic::bitcode:
      return llvm::createStringError("it was compiled with -flto. Give the linked program.");
    default:
      return llvm::createStringError(
          "it is not an executable, a shared library, an object or an archive of objects.");
  }
}

}  // namespace

llvm::Expected<Image> Image::read(llvm::StringRef bytes) {
  KernelImage header;
  if (bytes.size() < sizeof header) return damaged("its header is cut short");
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.magic != kernel_image_magic) return damaged("it lacks the magic number");
  if (!header.has_known_version()) {
    return llvm::createStringError(
        "a kernel image has version %u, and this Falx reads versions %u to %u. Use the Falx that "
        "built it.",
        header.version, oldest_kernel_image_version, kernel_image_version);
  }
  if (header.size < sizeof header || header.size > bytes.size() ||
      header.size % sizeof(std::uint64_t) != 0)
    return damaged("its size is wrong");
  for (const auto& part : {header.name, header.bitcode, header.spirv, header.spirv_error})
    if (std::uint64_t{part.offset} + part.size > header.size)
      return damaged("a part lies outside it");

  Image image;
  image.words_.resize(header.size / sizeof(std::uint64_t));
  std::memcpy(image.words_.data(), bytes.data(), header.size);
  return image;
}

std::array<std::uint32_t, 3> group_for(const KernelImage& image,
                                       std::array<std::uint32_t, 3> group) {
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    if (image.required_group_size[0] != 0)
      group[axis] = std::max(image.required_group_size[axis], 1U);
    if (axis >= image.dimensions) group[axis] = std::min(group[axis], 1U);
  }
  return group;
}

llvm::Expected<std::vector<Image>> read_images(llvm::StringRef path, std::string_view section) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer) return llvm::createFileError(path, buffer.getError());
  std::vector<Image> images;
  if (auto error = read_file(**buffer, section, images))
    return llvm::createFileError(path, std::move(error));
  return images;
}

}  // namespace falx::jit

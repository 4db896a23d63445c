// An entry of the code cache is a shared library, an image or a driver's binary, followed by a
// checksum, which the dynamic loader ignores. The checksum covers the entry's name too.
#pragma once

#include "codegen/cpu/host_abi.hpp"
#include "jit/files.hpp"

#include <falx/kernel_image.hpp>

#include <filesystem>
#include <string_view>

namespace falx::jit {

/// From the environment; empty if that names none.
std::filesystem::path cache_root();

/// Creates the folder `name` in `cache` if need be. Empty if there is no cache, and unless the
/// folder is this user's and nobody else can write to it, since what it holds gets run.
std::filesystem::path private_folder(const std::filesystem::path& cache, std::string_view name);

template <typename Variant>
std::string key_of(const Variant& variant) {
  static_assert(std::has_unique_object_representations_v<Variant>, "padding is not a key");
  return {reinterpret_cast<const char*>(&variant), sizeof variant};
}

/// `toolchain` is all else that decides the code: the CPU and the compiler.
std::string entry_name(const KernelImage& image, const cpu::Variant& variant,
                       std::string_view toolchain);

/// Likewise for anything else that is made from an image. `inputs` is all else that decides it.
std::string derived_entry_name(const KernelImage& image, std::string_view inputs,
                               std::string_view extension);

/// For what only `inputs` decide.
std::string keyed_entry_name(std::string_view inputs, std::string_view extension);

/// Changes whenever `compiler` does. Empty if there is no such file.
std::string stamp_of(const std::filesystem::path& compiler);

/// Waits until no other process is making `entry`, and keeps them waiting while the result lives.
/// Where the file system has no locks, each process makes its own.
File claim_entry(const std::filesystem::path& entry);
/// Likewise for the count of a folder's bytes.
File claim_tally(const std::filesystem::path& folder);

/// Empty if the entry is missing or damaged.
std::string read_entry(const std::filesystem::path& entry);

/// Readers see the whole entry or none. Failing is harmless: the kernel is compiled again.
void store_entry(const std::filesystem::path& entry, std::string_view contents);

/// Likewise outside the cache, where nothing is removed to make room.
void write_entry(const std::filesystem::path& entry, std::string_view contents);

}  // namespace falx::jit

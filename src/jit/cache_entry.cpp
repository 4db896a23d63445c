#include "jit/cache_entry.hpp"

#include "jit/cache_limit.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

namespace falx::jit {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t hex_digits = 16;

std::string hex(std::uint64_t value) {
  std::string digits(hex_digits, '0');
  std::snprintf(digits.data(), hex_digits + 1, "%016" PRIx64, value);
  return digits;
}

std::uint64_t hash(std::string_view bytes) { return std::hash<std::string_view>{}(bytes); }

std::string checksum(const fs::path& entry, std::string_view contents) {
  return hex(hash(contents) ^ hash(entry.filename().native()));
}

void make_folders(const fs::path& folder) {
  if (mkdir(folder.c_str(), S_IRWXU) == 0 || errno != ENOENT || !folder.has_relative_path()) return;
  make_folders(folder.parent_path());
  mkdir(folder.c_str(), S_IRWXU);
}

/// One empty file beside the folder serves all its entries: each locks a byte of its own.
File claim_byte(fs::path folder, off_t place) {
  File file{open((folder += ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW,
                 S_IRUSR | S_IWUSR)};
  struct flock byte{
      .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = place, .l_len = 1, .l_pid = 0};
  TEMP_FAILURE_RETRY(fcntl(file.descriptor(), F_OFD_SETLKW, &byte));
  return file;
}

}  // namespace

fs::path cache_root() {
  const auto variable = [](const char* name) -> fs::path {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  };
  if (const fs::path chosen = variable("FALX_CACHE_DIR"); !chosen.empty()) {
    // Absolute, so that it keeps its meaning when the program changes its folder.
    std::error_code no_current_folder;
    return absolute(chosen, no_current_folder);
  }
  if (const fs::path cache = variable("XDG_CACHE_HOME"); cache.is_absolute()) return cache / "falx";
  if (const fs::path home = variable("HOME"); home.is_absolute()) return home / ".cache" / "falx";
  return {};
}

fs::path private_folder(const fs::path& cache, std::string_view name) {
  if (cache.empty()) return {};
  const fs::path folder = cache / name;
  make_folders(folder);
  struct stat status{};
  const bool is_private = stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
                          status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return is_private ? folder : fs::path{};
}

std::string entry_name(const KernelImage& image, const cpu::Variant& variant,
                       std::string_view toolchain) {
  return derived_entry_name(image, key_of(variant).append(toolchain), ".so");
}

std::string derived_entry_name(const KernelImage& image, std::string_view inputs,
                               std::string_view extension) {
  return hex(image.hash[0]) + hex(image.hash[1]) + '-' + keyed_entry_name(inputs, extension);
}

std::string keyed_entry_name(std::string_view inputs, std::string_view extension) {
  return hex(hash(inputs)).append(extension);
}

std::string stamp_of(const fs::path& compiler) {
  // LLVM is linked into falx-jit, so this one file is the whole compiler.
  struct stat file{};
  if (stat(compiler.c_str(), &file) != 0) return {};
  return hex(file.st_size) + hex(file.st_mtim.tv_sec) + hex(file.st_mtim.tv_nsec);
}

File claim_entry(const fs::path& entry) {
  return claim_byte(entry.parent_path(),
                    1 + static_cast<off_t>(hash(entry.filename().native()) % INT32_MAX));
}

File claim_tally(const fs::path& folder) { return claim_byte(folder, 0); }

std::string read_entry(const fs::path& entry) {
  std::string bytes =
      File{open(entry.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)}.read(cache_folder_bytes);
  if (bytes.size() <= hex_digits) return {};
  const std::size_t size = bytes.size() - hex_digits;
  if (!bytes.ends_with(checksum(entry, {bytes.data(), size}))) return {};
  bytes.resize(size);
  return bytes;
}

void store_entry(const fs::path& entry, std::string_view contents) {
  make_room(entry.parent_path(), contents.size());
  write_entry(entry, contents);
}

void write_entry(const fs::path& entry, std::string_view contents) {
  std::string draft = entry.native() + ".XXXXXX";
  const File file{mkostemp(draft.data(), O_CLOEXEC)};
  if (!file) return;
  if (!file.write(contents) || !file.write(checksum(entry, contents)) ||
      std::rename(draft.c_str(), entry.c_str()) != 0)
    unlink(draft.c_str());
}

}  // namespace falx::jit

#include "base/cache.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "base/host.hpp"
#include "base/sha256.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".hc-cache";
constexpr std::size_t seal_size = 64;

// Covers the key too, so that an entry under the wrong name counts as damaged.
std::string seal_of(std::string_view key, std::string_view content) {
  return Sha256().add_field(key).add(content).finish();
}

}  // namespace

fs::path Cache::default_folder() {
  if (const auto own = environment_variable("HIP_CONFORM_CACHE")) return fs::absolute(*own);
  if (const auto xdg = environment_variable("XDG_CACHE_HOME"))
    return fs::path(*xdg) / "hip-conform";
  if (const auto home = environment_variable("HOME")) return fs::path(*home) / ".cache/hip-conform";
  return {};
}

fs::path Cache::path_of(std::string_view key) const {
  return folder_ / sha256(key).append(extension);
}

std::optional<std::string> Cache::load(std::string_view key) {
  std::error_code ignored;
  const fs::path path = path_of(key);
  if (folder_.empty() || !fs::is_regular_file(path, ignored)) return std::nullopt;
  std::string entry;
  try {
    entry = read_file(path, max_bytes);
  } catch (const std::runtime_error&) {
    entry.clear();
  }
  if (entry.size() < seal_size ||
      !entry.starts_with(seal_of(key, std::string_view(entry).substr(seal_size)))) {
    ++damaged_;
    return std::nullopt;
  }
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return entry.erase(0, seal_size);
}

void Cache::store(std::string_view key, std::string_view content) const {
  if (folder_.empty()) return;
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  try {
    write_file_atomically(path_of(key), seal_of(key, content).append(content), Durability::cache);
  } catch (const std::runtime_error&) {
    return;  // A full or read-only cache must not stop a run.
  }
}

unsigned Cache::take_damaged() { return std::exchange(damaged_, 0); }

void Cache::trim(std::uint64_t limit) const {
  std::vector<std::tuple<fs::file_time_type, std::uint64_t, fs::path>> entries;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    if (entry.path().extension() != extension) continue;
    const std::uint64_t size = entry.file_size(error);
    if (!error) entries.emplace_back(entry.last_write_time(error), size, entry.path());
  }
  std::ranges::sort(entries, std::greater{});
  std::uint64_t kept = 0;
  for (const auto& [time, size, path] : entries) {
    kept += size;
    if (kept > limit) fs::remove(path, error);
  }
}

}  // namespace hipconform

#include "runner/supervisor/file_digests.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <future>
#include <mutex>

#include "base/host.hpp"
#include "base/sha256.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

constexpr off_t large_file_bytes = 1 << 20;

// Empty for a small file. No program can set a file's time of change back.
std::string cache_key_of(const fs::path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0 || status.st_size < large_file_bytes) return {};
  return fmt::format("SHA-256 of {} {} {} {} {}.{} {}.{}", fs::canonical(file).string(),
                     status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

}  // namespace

FileDigests digests_of(const std::vector<fs::path>& files, Cache& cache) {
  static std::mutex mutex;
  static std::map<std::string, std::string> seen;  // By cache key.
  const std::scoped_lock lock(mutex);
  std::map<std::string, std::string> keys;
  std::map<std::string, std::future<std::string>> under_way;
  FileDigests digests;
  for (const fs::path& file : files) {
    const std::string key = cache_key_of(file);
    if (key.empty()) {
      digests[file] = sha256_of_file(file);
      continue;
    }
    keys[file] = key;
    if (seen.contains(key) || under_way.contains(key)) continue;
    if (std::optional<std::string> stored = cache.load(key)) {
      seen[key] = std::move(*stored);
    } else {
      under_way[key] = std::async(std::launch::async, sha256_of_file, file);
    }
  }
  for (auto& [key, digest] : under_way) cache.store(key, seen[key] = digest.get());
  for (const auto& [path, key] : keys) digests[path] = seen.at(key);
  return digests;
}

FileDigests library_digests(std::vector<fs::path> libraries, Cache& cache) {
  const std::vector<fs::path> own = loaded_libraries();
  const std::string preloaded = environment_variable("LD_PRELOAD").value_or("");
  std::erase_if(libraries, [&](const fs::path& library) {
    const std::string name = library.filename();
    // LLVM folds calls on constants with the host's libm.
    if (name.starts_with("libm.so") || preloaded.find(name) != std::string::npos) return false;
    std::error_code ignored;
    return std::ranges::any_of(
        own, [&](const fs::path& ours) { return fs::equivalent(ours, library, ignored); });
  });
  FileDigests by_name;
  for (const auto& [path, digest] : digests_of(libraries, cache))
    by_name[fs::path(path).filename()] = digest;
  return by_name;
}

}  // namespace hipconform

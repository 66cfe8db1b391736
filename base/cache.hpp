#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace hipconform {

// Files that save work and can always be made again: golden digests and compiled code, never a
// result. An entry that is damaged or cannot be written costs only the time it would have saved.
class Cache {
 public:
  static constexpr std::uint64_t max_bytes = std::uint64_t{1} << 30;

  // An empty path gives a cache that holds nothing.
  explicit Cache(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

  // HIP_CONFORM_CACHE, or hip-conform under XDG_CACHE_HOME or ~/.cache.
  static std::filesystem::path default_folder();

  const std::filesystem::path& folder() const { return folder_; }

  std::optional<std::string> load(std::string_view key);
  void store(std::string_view key, std::string_view content) const;

  // How many damaged entries load() has met since the last call.
  unsigned take_damaged();

  // Removes the entries used longest ago until the rest fit.
  void trim(std::uint64_t limit = max_bytes) const;

 private:
  std::filesystem::path path_of(std::string_view key) const;

  std::filesystem::path folder_;
  unsigned damaged_ = 0;
};

}  // namespace hipconform

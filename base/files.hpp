#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"

namespace hipconform {

// The whole file. Throws InputError if it cannot be read or holds more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::uint64_t max_bytes);

// Throws InputError, or std::runtime_error if the disk is full or faulty.
// A reader sees the old file or the new one, never a part. `durable` also survives a power cut.
enum class Durability { durable, cache };
void write_file_atomically(const std::filesystem::path& path, std::string_view content,
                           Durability durability = Durability::durable);

// Throws InputError now if write_file_atomically(path) would fail later. Changes nothing.
void require_writable(const std::filesystem::path& path);

// A device, a pipe or an open descriptor, such as /dev/stdout. It is written in place.
bool is_stream(const std::filesystem::path& path);

// As require_writable(), and renames a file that is there to NAME.stale. However the command then
// ends, nobody can take an earlier result for its own.
void claim_output(const std::filesystem::path& path);
// For when the new file has been written.
void remove_set_aside(const std::filesystem::path& path);

// A private folder under the system's temporary folder, removed with its contents.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  // The same folder, by a name that a list such as LD_LIBRARY_PATH can hold.
  std::filesystem::path path_without_separators() const;

  // Removes those whose process was killed.
  static void remove_abandoned();

 private:
  std::filesystem::path path_;
  Descriptor lock_;
};

// The files that exist among those named in `rule`, which a compiler's -MD wrote. Those under
// `left_out` are not listed.
std::vector<std::filesystem::path> files_in_make_rule(const std::filesystem::path& rule,
                                                      const std::filesystem::path& left_out);

}  // namespace hipconform

#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "suites/harness/device/platform.hpp"
#include "suites/harness/tally.hpp"

namespace hipconform {

// The first of `names` that is a program on PATH.
std::optional<std::filesystem::path> find_program(const std::vector<std::string>& names);

// A line "label=value" that a host program must print.
struct Printed {
  std::string_view label;
  std::uint64_t value;
};

// Builds and runs host code against the headers under test: for what hipRTC never sees.
class HostProgram {
 public:
  explicit HostProgram(const Platform& platform);

  const std::filesystem::path& toolchain_root() const { return root_; }
  // Whether the headers are the reference set or a copy of it, which needs no other.
  bool has_reference_headers() const;
  // Whether the headers under test include this one. The system's other headers do not count.
  bool has_header(std::string_view name) const;
  // Adds a header that the ones under test need.
  void supply_header(std::string_view name, std::string_view text);

  // A source that does not build, and each line that is missing or wrong, is a mismatch.
  // Throws std::runtime_error if a program cannot be started, or the object cannot be linked.
  Tally judge(const std::filesystem::path& compiler, std::vector<std::string> options,
              std::string_view source, std::span<const Printed> expected) const;

 private:
  TemporaryFolder folder_;
  std::filesystem::path root_;
  std::vector<std::filesystem::path> header_folders_;
};

}  // namespace hipconform

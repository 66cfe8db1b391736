#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/library.hpp"

namespace hipconform {

struct SourceLine {
  std::string function;
  std::string file;
  unsigned number = 0;

  bool operator==(const SourceLine&) const = default;
};

// Reads the line tables of a code object, with comgr.
class Symbolizer {
 public:
  // Throws std::runtime_error if comgr cannot read it.
  Symbolizer(const std::filesystem::path& comgr, std::string_view code_object);
  ~Symbolizer();
  Symbolizer(const Symbolizer&) = delete;
  Symbolizer& operator=(const Symbolizer&) = delete;

  // The kernel's own line, and then that of each function that was inlined there.
  std::vector<SourceLine> lines_at(std::uint64_t address) const;

 private:
  SharedLibrary comgr_;
  int (*destroy_info_)(std::uint64_t);
  int (*release_data_)(std::uint64_t);
  std::uint64_t data_ = 0;
  std::uint64_t info_ = 0;
};

}  // namespace hipconform

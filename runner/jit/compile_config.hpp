#pragma once

#include <optional>
#include <span>

#include "runner/jit/header_set.hpp"
#include "runner/toolchain/arch.hpp"
#include "suites/harness/device/program.hpp"

namespace hipconform {

// How a run turns programs into compile jobs.
struct CompileConfig {
  Arch arch;
  HeaderSet headers;
  std::vector<std::string> user_options;
  // The environment's, and the files and libraries that it covers. Until they are known, no code is
  // cached.
  std::string fingerprint;
  FileDigests files;
  FileDigests libraries;

  // Those that every compile gets, unless a program has its own -std.
  std::vector<std::string> options() const;

  // The programs must have the same `includes`, `common` and `options`.
  CompileJob job(std::span<const Program* const> programs) const;

  // Whether the fingerprint stands for this file, with these contents.
  bool covers(const std::string& path, const std::string& sha256) const;

  // Code from a file that the fingerprint does not cover must not be stored under it.
  std::optional<std::string> cache_key(const CompileJob& job) const;
};

}  // namespace hipconform

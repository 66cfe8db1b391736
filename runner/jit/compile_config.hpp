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
  // Stands for the compiler and its environment in cache keys. Empty if code must not be cached.
  std::string compiler_identity;

  // Those that every compile gets, unless a program has its own -std.
  std::vector<std::string> options() const;

  // The programs must have the same `includes`, `common` and `options`.
  CompileJob job(std::span<const Program* const> programs) const;

  // Nothing if an option may bring in a file whose contents the key would not cover.
  std::optional<std::string> cache_key(const CompileJob& job) const;
};

}  // namespace hipconform

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "reports/gate/pin.hpp"
#include "reports/gate/scope.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

inline constexpr std::size_t expectations_max_bytes = std::size_t{8} << 20;

// How the reason begins that update_expectations() gives a new entry.
inline constexpr std::string_view unexplained = "Not yet explained";

// Known failures that have one cause.
struct ExpectationEntry {
  std::string reason;
  Scope scope;                        // With the file's keys filled in.
  std::map<std::string, Pin> checks;  // By id.
};

// The known failures of an expectation file: see docs/gating.md.
class Expectations {
 public:
  Expectations() = default;
  explicit Expectations(const Json& file);  // Throws JsonError.

  const Scope& file_scope() const { return file_scope_; }
  const std::vector<ExpectationEntry>& entries() const { return entries_; }

  // For each id, the entry that counts in this run: the last one in scope that names it.
  std::map<std::string, const ExpectationEntry*> in_force(const Report& report) const;

 private:
  Scope file_scope_;
  std::vector<ExpectationEntry> entries_;
};

// These throw InputError, which names the line of the mistake.
Expectations parse_expectations(std::string_view text, std::string_view source = "expectations");
Expectations read_expectations(const std::filesystem::path& path);

// Makes the file, which need not exist, expect what `report` shows. It keeps reasons, comments and
// what other scopes expect, and learns only from whole checks that passed or failed.
void update_expectations(const std::filesystem::path& path, const Report& report);
std::string updated_expectations(std::string text, const Report& report);

}  // namespace hipconform

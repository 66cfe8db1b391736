#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/gate/coverage.hpp"
#include "reports/gate/pin.hpp"
#include "reports/gate/scope.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

inline constexpr std::uint64_t expectations_version = 2;
inline constexpr std::size_t expectations_max_bytes = std::size_t{8} << 20;

// How the reason begins that update_expectations() gives a new entry.
inline constexpr std::string_view unexplained = "Not yet explained";

// Known failures that have one cause.
struct ExpectationEntry {
  std::string reason;
  Scope scope;                        // With the file's keys filled in.
  std::map<std::string, Pin> checks;  // By id.
};

// If given, a "pass" pin for any other id is refused.
using KnownIds = std::optional<std::vector<std::string>>;

// The known failures and the coverage in an expectation file: see docs/gating.md.
class Expectations {
 public:
  Expectations() = default;
  explicit Expectations(const Json& file, const KnownIds& known = {});  // Throws JsonError.

  const Scope& file_scope() const { return file_scope_; }
  const std::vector<ExpectationEntry>& entries() const { return entries_; }
  const std::vector<Coverage>& coverage() const { return coverage_; }
  // With no coverage, and with no check newer than the file.
  Expectations entries_alone() const;

  // Whether the file is older than the check. `coverage` is the nearest record for it, or null.
  bool predates(const std::string& id, const Coverage* coverage) const;

  // For each id, the entry that counts in this run: the last one in scope that names it.
  std::map<std::string, const ExpectationEntry*> in_force(const Report& report) const;

 private:
  Scope file_scope_;
  std::vector<ExpectationEntry> entries_;
  std::vector<Coverage> coverage_;
  std::optional<std::uint64_t> must_pass_list_;  // The checks that existed when the file was begun.
};

// These throw InputError, which names the line of the mistake.
Expectations parse_expectations(std::string_view text, std::string_view source = "expectations",
                                const KnownIds& known = {});
Expectations read_expectations(const std::filesystem::path& path, const KnownIds& known = {});

// Makes the file, which need not exist, expect what `report` shows. It keeps reasons, comments and
// what other scopes expect, and learns nothing from a slice or an error.
void update_expectations(const std::filesystem::path& path, const Report& report);
std::string updated_expectations(std::string text, const Report& report);

}  // namespace hipconform

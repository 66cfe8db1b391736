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
#include "reports/known/issues.hpp"
#include "reports/model/report.hpp"

namespace hipconform {

inline constexpr std::uint64_t expectations_version = 2;
inline constexpr std::size_t expectations_max_bytes = std::size_t{8} << 20;

// How the reason begins that update_expectations() gives a new entry.
inline constexpr std::string_view unexplained = "Not yet explained";

// Known failures that have one cause.
struct ExpectationEntry {
  std::string reason;
  Scope scope;                            // With the file's keys filled in.
  std::map<std::string, Pin> checks;      // By id.
  std::vector<const KnownIssue*> issues;  // Those that it names as its reason. May be empty.
};

// If given, a "pass" pin for any other id is refused.
using KnownIds = std::optional<std::vector<std::string>>;

// The known failures and the coverage in an expectation file: see docs/gating.md.
class Expectations {
 public:
  Expectations() = default;
  explicit Expectations(const Json& file, const KnownIds& known = {});  // Throws JsonError.

  // What --expect auto stands for: any failure that a known issue explains is expected.
  static Expectations of_known_issues();
  // Where both name a check, `upper` decides.
  Expectations under(const Expectations& upper) const;

  bool accepts_known_issues() const { return accepts_known_issues_; }
  bool is_gate() const { return accepts_known_issues_ || !entries_.empty() || !coverage_.empty(); }

  const Scope& file_scope() const { return file_scope_; }
  const std::vector<ExpectationEntry>& entries() const { return entries_; }
  const std::vector<Coverage>& coverage() const { return coverage_; }
  // With no coverage, and with no check newer than the file.
  Expectations entries_alone() const;

  // Whether the file is older than the check. `coverage` is the nearest record for it, or null.
  bool predates(const std::string& id, const Coverage* coverage) const;

  // For each id, the entry that counts in this run: the last one in scope that names it.
  using EntriesById = std::map<std::string, const ExpectationEntry*>;
  EntriesById in_force(const Report& report) const { return in_force_apart_from({}, report); }
  // The same if these keys of each scope are disregarded.
  EntriesById in_force_apart_from(const std::vector<std::string>& keys, const Report& report) const;
  // What the file says of the same target, with another version, compiler or options.
  EntriesById before_upgrade(const Report& report) const {
    return in_force_apart_from({"version", "compiler", "options"}, report);
  }

 private:
  Scope file_scope_;
  std::vector<ExpectationEntry> entries_;
  std::vector<Coverage> coverage_;
  std::optional<std::uint64_t> must_pass_list_;  // The checks that existed when the file was begun.
  bool accepts_known_issues_ = false;
};

// These throw InputError, which names the line of the mistake.
Expectations parse_expectations(std::string_view text, std::string_view source = "expectations",
                                const KnownIds& known = {});
Expectations read_expectations(const std::filesystem::path& path, const KnownIds& known = {});

// Makes the file, which need not exist, expect what `report` shows. It keeps reasons, comments and
// what other scopes expect, and learns nothing from a slice or an error. It repeats nothing that
// `lower`, over which the file lies, already says.
void update_expectations(const std::filesystem::path& path, const Report& report,
                         const Expectations& lower = {});
std::string updated_expectations(std::string text, const Report& report,
                                 const Expectations& lower = {});

}  // namespace hipconform

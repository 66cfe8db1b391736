#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace hipconform {

// The worst comes first.
enum class Severity { ordinary_values, special_values, cuda_only, does_not_build };

inline constexpr std::array all_severities{Severity::ordinary_values, Severity::special_values,
                                           Severity::cuda_only, Severity::does_not_build};

// One cause of failures in a vendor's toolchain. docs/known-issues.md describes the fields.
struct KnownIssue {
  std::string id;
  std::string title;
  Severity severity = Severity::ordinary_values;
  std::string toolchain;  // "rocm" or "cuda"
  std::vector<std::string> affects;
  std::string fixed_in;  // Empty if no release is known to fix it.
  std::string targets;   // Empty if it affects all.
  bool hiprtc_only = false;
  std::string header;  // Empty if the cause is in the compiler or a device library.
  std::string example;
  std::string rule;
  std::string basis;
  std::string cause;
  std::string workaround;
  std::string check;    // One that shows it.
  std::string depth;    // Empty if quick depth will do for that.
  std::string message;  // Of a build failure: a part of what the compiler says.

  // The workaround is the one place that says so, and a test runs each fix that it promises.
  bool has_fix() const { return workaround.find("`hip-conform fixes`") != std::string::npos; }
};

// The worst first, so the order of their addresses is that of their urgency.
const std::vector<KnownIssue>& known_issues();

// Null if there is none.
const KnownIssue* find_known_issue(std::string_view id);
std::vector<std::string> known_issue_ids();

// "ordinary_values"
std::string_view name_of(Severity severity);
// "wrong on ordinary values"
std::string_view describe(Severity severity);

// "ROCm 6.3.3, 6.4.3; fixed in 7.2.4"
std::string describe_releases(const KnownIssue& issue);

// The titles and the ids, as the reason of an expectation.
std::string as_reason(const std::vector<const KnownIssue*>& issues);

}  // namespace hipconform

#include "reports/gate/must_pass.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "base/sha256.hpp"
#include "base/target_id.hpp"
#include "base/text.hpp"
#include "embedded/must_pass_files.hpp"

namespace hipconform {
namespace {

constexpr std::array<std::string_view, 3> kind_names{"sweep", "procedure", "litmus"};
constexpr std::string_view none = "-";

MustPassCheck read_row(std::string_view line) {
  const std::vector<std::string_view> fields = split(line, "\t");
  MustPassCheck check{std::string(fields[0])};
  if (fields.size() == 1) return check;
  check.kind =
      static_cast<CheckKind>(std::ranges::find(kind_names, fields[1]) - kind_names.begin());
  for (const std::string_view pattern : split(fields.at(2), " ")) {
    if (pattern != none) check.required_on.emplace_back(pattern);
  }
  if (fields.at(3) != none) check.feature = fields[3];
  check.cases = std::stoull(std::string(fields.at(4)));
  check.hip_profile_cases = std::stoull(std::string(fields.at(5)));
  check.bound_ulps = std::stod(std::string(fields.at(6)));
  return check;
}

const std::vector<MustPassList>& all_lists() {
  static const std::vector<MustPassList> lists = [] {
    std::vector<MustPassList> all;
    for (std::uint64_t version = 1; version <= must_pass_files().size(); ++version) {
      const std::string_view text =
          embedded_text(must_pass_files(), fmt::format("certify/must-pass/{}.txt", version));
      MustPassList& list =
          all.emplace_back(MustPassList{.version = version, .sha256 = sha256(text)});
      for (const std::string_view line : split(text, "\n")) {
        if (!line.empty() && !line.starts_with('#')) list.checks.push_back(read_row(line));
      }
    }
    return all;
  }();
  return lists;
}

}  // namespace

bool MustPassCheck::is_required_in(const Report& report) const {
  if (cases_in(report.settings.profile) == 0) return false;
  const std::string& arch = report.environment.target.arch;
  const std::string processor = without_features(arch);
  return std::ranges::any_of(required_on, [&](const std::string& pattern) {
    return ::fnmatch(pattern.c_str(), processor.c_str(), 0) == 0;
  });
}

const MustPassCheck* MustPassList::find(std::string_view id) const {
  const auto found = std::ranges::find(checks, id, &MustPassCheck::id);
  return found == checks.end() ? nullptr : &*found;
}

std::vector<std::string> MustPassList::ids() const {
  std::vector<std::string> all;
  all.reserve(checks.size());
  for (const MustPassCheck& check : checks) all.push_back(check.id);
  return all;
}

const MustPassList& newest_must_pass_list() { return all_lists().back(); }

const MustPassList& must_pass_list(std::uint64_t version) {
  if (version < 1 || version > all_lists().size()) {
    throw InputError(
        fmt::format("this release has no must-pass list {}: use a newer hip-conform", version));
  }
  return all_lists()[version - 1];
}

bool is_newer_than_list(std::string_view id, std::uint64_t version) {
  return version < all_lists().size() && must_pass_list(version).find(id) == nullptr &&
         newest_must_pass_list().find(id) != nullptr;
}

std::string must_pass_text(const std::vector<MustPassCheck>& checks) {
  std::string text =
      "# id\tkind\trequired on\toptional feature\tcases\tcases in the hip profile\tbound in ULP\n";
  const auto or_none = [](const std::string& field) {
    return field.empty() ? std::string(none) : field;
  };
  for (const MustPassCheck& check : checks) {
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", check.id,
                        kind_names.at(static_cast<std::size_t>(check.kind)),
                        or_none(joined(check.required_on, " ")), or_none(check.feature),
                        check.cases, check.hip_profile_cases, check.bound_ulps);
  }
  return text;
}

}  // namespace hipconform

#include "reports/compare/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "reports/model/counts.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/names.hpp"

namespace hipconform {
namespace {

using Kind = CheckChange::Kind;

bool has_status(const CheckResult* check, Status status) {
  return check && check->status == status;
}

bool is_judged(const CheckResult* check) {
  return has_status(check, Status::pass) || has_status(check, Status::fail);
}

std::string state_of(const CheckResult* check) {
  if (!check) return "absent";
  std::string state(name_of(check->status));
  if (check->status == Status::fail) return state + " (" + describe(failure_kind(*check)) + ")";
  if (check->status != Status::pass) return state + " (" + clipped(check->reason, 160) + ")";
  if (check->worst_error) state += fmt::format(" (worst {:.4g} ULP)", check->worst_error->ulps);
  return state;
}

// Counts tell something only if both runs tried the same cases.
std::optional<Kind> change_in_failure(const CheckResult& before, const CheckResult& after,
                                      bool same_cases) {
  const ClassCounts old_kind = failure_kind(before);
  const ClassCounts new_kind = failure_kind(after);
  const bool worse = std::ranges::any_of(new_kind, [&](const auto& entry) {
    const auto old = old_kind.find(entry.first);
    return old == old_kind.end() || (same_cases && entry.second > old->second);
  });
  if (worse) return Kind::regressed;
  const bool same = same_cases ? old_kind == new_kind : names_in(old_kind) == names_in(new_kind);
  return same ? std::nullopt : std::optional(Kind::changed);
}

std::optional<Kind> change_in(const CheckResult* before, const CheckResult* after,
                              bool same_sampling) {
  if (before && after && before->status == after->status) {
    const bool same_cases = (same_sampling || (before->exhaustive && after->exhaustive)) &&
                            after->litmus.empty() && !after->intermittent;
    if (after->status == Status::fail) return change_in_failure(*before, *after, same_cases);
    const bool moved = is_judged(after) && same_cases && state_of(before) != state_of(after);
    return moved ? std::optional(Kind::changed) : std::nullopt;
  }
  if (has_status(after, Status::fail) || has_status(after, Status::error)) return Kind::regressed;
  if (!is_judged(after)) return is_judged(before) ? Kind::no_longer_judged : Kind::changed;
  const bool was_bad = has_status(before, Status::fail) || has_status(before, Status::error);
  return was_bad ? Kind::fixed : Kind::newly_judged;
}

}  // namespace

std::size_t Diff::count(Kind kind) const {
  return std::ranges::count(checks, kind, &CheckChange::kind);
}

Diff diff_reports(const Report& before, const Report& after) {
  std::map<std::string, std::pair<const CheckResult*, const CheckResult*>> pairs;
  for (const CheckResult& check : before.checks) pairs[label_of(check)].first = &check;
  for (const CheckResult& check : after.checks) pairs[label_of(check)].second = &check;
  const bool same_sampling =
      before.settings.depth == after.settings.depth && before.settings.seed == after.settings.seed;

  Diff diff{changed_traits(before, after)};
  for (const auto& [id, pair] : pairs) {
    const auto [was, is] = pair;
    const auto kind = change_in(was, is, same_sampling);
    if (!kind) continue;
    std::string detail = state_of(was) + " -> " + state_of(is);
    if (kind == Kind::regressed && !is->examples.empty()) {
      detail += ": " + describe(is->examples.front());
    }
    diff.checks.push_back({*kind, id, detail});
  }
  return diff;
}

std::string diff_text(const Diff& diff) {
  constexpr std::array<std::pair<Kind, std::string_view>, 5> sections{{
      {Kind::newly_judged, "newly judged"},
      {Kind::fixed, "fixed"},
      {Kind::changed, "changed"},
      {Kind::no_longer_judged, "no longer judged"},
      {Kind::regressed, "regressed"},
  }};
  std::string out = diff.traits.empty() ? "environment: the same\n" : "environment:\n";
  for (const TraitChange& change : diff.traits) out += "  " + describe(change) + "\n";
  std::vector<std::string> sums;
  for (const auto& [kind, title] : sections) {
    if (diff.count(kind) == 0) continue;
    sums.insert(sums.begin(), fmt::format("{} {}", diff.count(kind), title));
    out += fmt::format("\n{}:\n", title);
    for (const CheckChange& change : diff.checks) {
      if (change.kind == kind) out += clipped("  " + change.id + ": " + change.detail, 500) + "\n";
    }
  }
  return out + "\n" + (sums.empty() ? "no check changed" : joined(sums, ", ")) + "\n";
}

}  // namespace hipconform

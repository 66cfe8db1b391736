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

bool was_judged(const CheckResult* check) { return check && is_judged(*check); }

std::string state_of(const CheckResult* check) {
  if (!check) return "absent";
  std::vector<std::string> facts;
  if (check->status == Status::fail) facts.push_back(describe(failure_kind(*check)));
  if (!is_judged(*check)) facts.push_back(clipped(check->reason, 160));
  if (check->worst_error && check->accuracy) {
    facts.push_back("worst " + describe_ulps(check->worst_error->ulps, 5));
  }
  const std::string status(name_of(check->status));
  return facts.empty() ? status : status + " (" + joined(facts, "; ") + ")";
}

// A report of 0.1 has no digest, but may have a worst error.
bool has_other_wrong_results(const CheckResult& before, const CheckResult& after) {
  if (before.mismatch_digest != 0 && after.mismatch_digest != 0) {
    return before.mismatch_digest != after.mismatch_digest;
  }
  return before.worst_error && after.worst_error &&
         before.worst_error->ulps != after.worst_error->ulps;
}

bool has_larger_error(const CheckResult& before, const CheckResult& after) {
  return before.worst_error && after.worst_error &&
         after.worst_error->ulps > before.worst_error->ulps;
}

// Counts tell something only if both runs tried the same cases.
std::optional<Kind> change_in_failure(const CheckResult& before, const CheckResult& after,
                                      bool same_cases) {
  const ClassCounts old_kind = failure_kind(before);
  const ClassCounts new_kind = failure_kind(after);
  const bool worse = std::ranges::any_of(new_kind, [&](const auto& entry) {
    const auto old = old_kind.find(entry.first);
    if (old == old_kind.end()) return true;
    const bool comparable =
        after.compared / 2 <= before.compared && after.litmus.empty() && !after.intermittent;
    return same_cases ? entry.second > old->second
                      : comparable && is_far_more(entry.second, old->second);
  });
  if (worse || (same_cases && has_larger_error(before, after))) return Kind::regressed;
  const bool same = same_cases ? old_kind == new_kind : names_in(old_kind) == names_in(new_kind);
  if (!same) return Kind::changed;
  if (same_cases && has_other_wrong_results(before, after)) return Kind::regressed;
  return std::nullopt;
}

// Another seed or wave size moves some counts a little, and a litmus test's follow its control.
bool has_fewer_cases(const CheckResult& before, const CheckResult& after, bool same_plan) {
  if (!before.litmus.empty()) {
    return after.litmus.size() < before.litmus.size() || after.compared <= after.litmus.size();
  }
  return after.compared < (same_plan ? before.compared : (before.compared + 3) / 4);
}

// How alike two runs chose their cases.
struct Sampling {
  bool same_depth_and_seed;
  bool same_plan;  // The profile and the arch are the same too.
};

std::optional<Kind> change_in_outcome(const CheckResult* before, const CheckResult* after,
                                      Sampling sampling) {
  if (before && after && before->status == after->status) {
    const bool same_cases =
        (sampling.same_depth_and_seed || (before->exhaustive && after->exhaustive)) &&
        after->litmus.empty() && !after->intermittent;
    if (after->status == Status::fail) return change_in_failure(*before, *after, same_cases);
    const bool moved = is_judged(*after) && same_cases && state_of(before) != state_of(after);
    return moved ? std::optional(Kind::changed) : std::nullopt;
  }
  if (has_status(after, Status::fail) || has_status(after, Status::error)) return Kind::regressed;
  if (!was_judged(after)) {
    const bool ran_before = was_judged(before) || (before && has_silent_control(*before));
    const bool by_chance = after && has_silent_control(*after);
    return ran_before && !by_chance ? Kind::no_longer_judged : Kind::changed;
  }
  const bool was_bad = has_status(before, Status::fail) || has_status(before, Status::error);
  return was_bad ? Kind::fixed : Kind::newly_judged;
}

std::optional<Kind> change_in(const CheckResult* before, const CheckResult* after,
                              Sampling sampling) {
  const std::optional<Kind> kind = change_in_outcome(before, after, sampling);
  const bool shrank = was_judged(before) && was_judged(after) &&
                      has_fewer_cases(*before, *after, sampling.same_plan);
  return shrank && kind != Kind::regressed ? Kind::fewer_cases : kind;
}

// An example that the earlier run has too would show the old fault, and not the new one.
std::string what_is_new(const CheckResult* before, const CheckResult& after) {
  const auto fresh = std::ranges::find_if(after.examples, [&](const Example& example) {
    return !before || std::ranges::count(before->examples, example.text, &Example::text) == 0;
  });
  if (fresh != after.examples.end()) return ": " + describe(*fresh);
  if (!before || !before->failure_map || !after.failure_map || before->compared != after.compared)
    return after.examples.empty() ? "" : ": " + describe(after.examples.front());
  const auto& old_cells = before->failure_map->cells;
  for (const auto& [cell, count] : after.failure_map->cells) {
    if (old_cells.contains(cell) && old_cells.at(cell) >= count) continue;
    const bool is_unary = after.failure_map->x_axis.starts_with('a');
    return fmt::format(": more are wrong where the bits of a begin with {:05b}{}{:05b}",
                       cell / FailureMap::side, is_unary ? "" : " and those of b with ",
                       cell % FailureMap::side);
  }
  return "";
}

std::string detail_of(Kind kind, const CheckResult* before, const CheckResult* after) {
  if (kind == Kind::fewer_cases) {
    return with_separators(before->compared) + " -> " + counted(after->compared, "case");
  }
  std::string detail = state_of(before) + " -> " + state_of(after);
  if (kind != Kind::regressed) return detail;
  if (state_of(before) == state_of(after)) detail += ", with other wrong results";
  return detail + what_is_new(before, *after);
}

}  // namespace

bool Diff::is_worse() const {
  return lost_gpu ||
         count(Kind::regressed) + count(Kind::no_longer_judged) + count(Kind::fewer_cases) > 0;
}

std::size_t Diff::count(Kind kind) const {
  return std::ranges::count(checks, kind, &CheckChange::kind);
}

Diff diff_reports(const Report& before, const Report& after) {
  std::map<std::string, std::pair<const CheckResult*, const CheckResult*>> pairs;
  for (const CheckResult& check : before.checks) pairs[label_of(check)].first = &check;
  for (const CheckResult& check : after.checks) pairs[label_of(check)].second = &check;
  const bool same_sampling =
      before.settings.depth == after.settings.depth && before.settings.seed == after.settings.seed;
  const Sampling sampling{same_sampling,
                          same_sampling && before.settings.profile == after.settings.profile &&
                              before.environment.target.arch == after.environment.target.arch};

  const TargetIdentity& old_target = before.environment.target;
  const TargetIdentity& new_target = after.environment.target;
  Diff diff{
      .traits = changed_traits(before, after),
      .lost_gpu = (old_target.kind == TargetKind::gpu && new_target.kind != TargetKind::gpu) ||
                  (new_target.fallback && !old_target.fallback)};
  for (const auto& [id, pair] : pairs) {
    const auto [was, is] = pair;
    const auto kind = change_in(was, is, sampling);
    if (kind) diff.checks.push_back({*kind, id, detail_of(*kind, was, is)});
  }
  return diff;
}

std::string diff_text(const Diff& diff) {
  constexpr std::array<std::pair<Kind, std::string_view>, 6> sections{{
      {Kind::newly_judged, "newly judged"},
      {Kind::fixed, "fixed"},
      {Kind::changed, "changed"},
      {Kind::fewer_cases, "with fewer cases"},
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
  if (diff.lost_gpu) sums.emplace_back("the emulator stands in for a GPU");
  return out + "\n" + (sums.empty() ? "no check changed" : joined(sums, ", ")) + "\n";
}

}  // namespace hipconform

#include "reports/compare/fleet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "reports/compare/identity.hpp"
#include "reports/gate/pin.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/names.hpp"
#include "reports/model/units.hpp"

namespace hipconform {
namespace {

constexpr std::string_view passed = "pass";

// Whether a litmus control shows its weak outcome is chance, and says nothing of the machine.
std::string kind_of(const CheckResult& check) {
  if (has_faulty_unit(check)) return "fail on " + describe_units(ids_of(check.units->faulty));
  if (has_silent_control(check)) return std::string(passed);
  if (check.status != Status::fail) return std::string(name_of(check.status));
  return "fail: " + joined(names_in(failure_kind(check)), ", ");
}

bool has_counts_to_compare(const CheckResult& check) {
  return check.status == Status::fail && !has_no_steady_counts(check) && !has_faulty_unit(check);
}

std::string cases_of(const CheckResult& check, const RunSettings& settings) {
  return fmt::format(
      "{} {}", check.planned,
      check.exhaustive ? "all" : fmt::format("{}/{}", name_of(settings.depth), settings.seed));
}

FleetMember member_of(std::string source, const Report& report) {
  const TargetIdentity& target = report.environment.target;
  FleetMember member{
      .source = std::move(source),
      .host = report.environment.host_name,
      .device = target.kind == TargetKind::gpu ? target.device_name : "emulated " + target.arch,
      .device_id = target.uuid.empty() ? target.pci_address : target.uuid,
      .started = report.started,
      .faulty_units = ids_of(faulty_units_of(report))};
  for (const CheckResult& check : report.checks) ++member.counts[check.status];
  return member;
}

// In a tie for the most common value, a pass is the usual one.
Difference difference_in(std::string name, const std::vector<std::string>& values) {
  std::map<std::string_view, std::vector<std::size_t>> holders;
  for (std::size_t member = 0; member < values.size(); ++member)
    holders[values[member]].push_back(member);
  Difference difference{std::move(name)};
  for (auto& [value, members] : holders)
    difference.variants.push_back({std::string(value), std::move(members)});
  const auto weight = [](const Difference::Variant& variant) {
    return std::pair(variant.members.size(), variant.value == passed);
  };
  std::vector<Difference::Variant>& variants = difference.variants;
  std::ranges::stable_sort(variants, std::greater{}, weight);
  difference.has_usual = variants.size() == 1 || weight(variants[0]) != weight(variants[1]);
  return difference;
}

std::vector<std::size_t> odd_ones_in(const FleetComparison& comparison) {
  std::vector<std::size_t> results_apart(comparison.members.size());
  for (const Difference& difference : comparison.results) {
    for (std::size_t k = 1; difference.has_usual && k < difference.variants.size(); ++k) {
      for (const std::size_t member : difference.variants[k].members) ++results_apart[member];
    }
  }
  const auto oddness = [&](std::size_t member) {
    return std::pair(!comparison.members[member].faulty_units.empty(), results_apart[member]);
  };
  std::vector<std::size_t> odd;
  for (std::size_t member = 0; member < results_apart.size(); ++member) {
    if (oddness(member).first || oddness(member).second > 0) odd.push_back(member);
  }
  std::ranges::stable_sort(odd, std::greater{}, oddness);
  return odd;
}

}  // namespace

Fleet::TextId Fleet::id_of(const std::string& text) {
  const auto [entry, is_new] = text_ids_.try_emplace(text, static_cast<TextId>(texts_.size()));
  if (is_new) texts_.push_back(text);
  return entry->second;
}

void Fleet::add(std::string source, const Report& report) {
  members_.push_back(member_of(std::move(source), report));
  const auto own = [&](auto& values) -> auto& {
    values.resize(members_.size());
    return values.back();
  };
  for (const CheckResult& check : report.checks) {
    Outcome& outcome = own(outcomes_[label_of(check)]);
    outcome.kind = id_of(kind_of(check));
    if (!has_counts_to_compare(check)) continue;
    outcome.counts = id_of("fail: " + describe(failure_kind(check)));
    if (check.mismatch_digest != 0)
      outcome.digest = id_of(fmt::format(" (digest {:x})", check.mismatch_digest));
    outcome.cases = id_of(cases_of(check, report.settings));
  }
  for (const Trait& trait : traits_of(report)) {
    // The fingerprint only sums up the others.
    if ((!trait.local && trait.name != "fingerprint") || trait.name == "compute units")
      own(traits_[trait.name]) = id_of(trait.value);
  }
}

std::vector<std::string> Fleet::values_of(std::vector<Outcome> outcomes) const {
  outcomes.resize(members_.size());
  // Of the failures that have counts.
  std::set<TextId> cases;
  std::map<TextId, std::set<TextId>> digests_by_counts;
  for (const Outcome& outcome : outcomes) {
    if (outcome.counts == 0) continue;
    cases.insert(outcome.cases);
    digests_by_counts[outcome.counts].insert(outcome.digest);
  }
  std::vector<std::string> values;
  for (const Outcome& outcome : outcomes) {
    if (outcome.counts == 0 || cases.size() > 1) {
      values.push_back(outcome.kind == 0 ? "absent" : texts_[outcome.kind]);
      continue;
    }
    // A report of 0.1 has no digest.
    const std::set<TextId>& digests = digests_by_counts[outcome.counts];
    const bool by_digest = digests.size() > 1 && !digests.contains(0);
    values.push_back(texts_[outcome.counts] + (by_digest ? texts_[outcome.digest] : ""));
  }
  return values;
}

FleetComparison Fleet::compare() const {
  FleetComparison comparison{.members = members_, .checks = outcomes_.size()};
  for (const auto& [label, outcomes] : outcomes_) {
    Difference difference = difference_in(label, values_of(outcomes));
    if (difference.variants.size() > 1) comparison.results.push_back(std::move(difference));
  }
  for (const auto& [name, ids] : traits_) {
    std::vector<std::string> values(members_.size(), "(none)");
    for (std::size_t member = 0; member < ids.size(); ++member) {
      if (ids[member] != 0) values[member] = texts_[ids[member]];
    }
    Difference difference = difference_in(name, values);
    if (difference.variants.size() > 1) comparison.environment.push_back(std::move(difference));
  }
  comparison.odd_ones = odd_ones_in(comparison);
  return comparison;
}

}  // namespace hipconform

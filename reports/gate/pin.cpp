#include "reports/gate/pin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/mismatch.hpp"
#include "reports/model/names.hpp"

namespace hipconform {
namespace {

using Names = std::set<std::string>;

Sample sample_of(const CheckResult& check, const RunSettings& settings) {
  return check.exhaustive ? Sample{.whole = true} : Sample{false, settings.depth, settings.seed};
}

std::string name_of(const Sample& sample) {
  return sample.whole ? "whole" : fmt::format("{}/{}", name_of(sample.depth), sample.seed);
}

Names names_of(const ClassCounts& counts) {
  const std::vector<std::string> names = names_in(counts);
  return {names.begin(), names.end()};
}

std::string listed(const Names& names) { return joined({names.begin(), names.end()}, ", "); }

// Whether the run of `check` on `ours` must meet a class that `theirs` met `count` times. Another
// seed may miss what is rare: a few cases among thousands.
bool must_recur(const Sample& theirs, std::uint64_t count, const Sample& ours,
                const CheckResult& check) {
  constexpr std::uint64_t beyond_chance = 32;
  constexpr std::uint64_t smallest_random_sample = 4096;
  if (ours.whole) return true;
  if (theirs.whole || theirs.depth > ours.depth) return false;
  return count >= beyond_chance || check.planned < smallest_random_sample;
}

// What a pin says of one result.
struct Forecast {
  Names allowed;
  Names required;
  const ClassCounts* counts = nullptr;
};

Forecast forecast(const CheckResult& check, const RunSettings& settings, const Pin& pin) {
  const Sample ours = sample_of(check, settings);
  if (const auto same = pin.counts.find(ours); same != pin.counts.end()) {
    return {names_of(same->second), names_of(same->second), &same->second};
  }
  Forecast result{pin.classes, pin.classes};
  for (const auto& [theirs, counts] : pin.counts) {
    for (const auto& [name, count] : counts) {
      result.allowed.insert(name);
      if (must_recur(theirs, count, ours, check)) result.required.insert(name);
    }
  }
  return result;
}

Comparison compare_failure(const CheckResult& check, const Forecast& expected) {
  const ClassCounts kind = failure_kind(check);
  const Names seen = names_of(kind);
  const bool is_slice = check.slice.count > 1;
  if (check.compared != check.planned) {
    return {GateStatus::changed_failure, "it did not compare all its planned cases"};
  }
  if (!std::ranges::includes(expected.allowed, seen) ||
      (!is_slice && !std::ranges::includes(seen, expected.required))) {
    return {GateStatus::changed_failure,
            fmt::format("found {}; expected {}", listed(seen), listed(expected.allowed))};
  }
  if (expected.counts == nullptr) return {GateStatus::known_failure};
  for (const auto& [name, count] : kind) {
    const std::uint64_t pinned = expected.counts->at(name);
    if (is_slice ? count > pinned : count != pinned) {
      return {GateStatus::changed_failure,
              fmt::format("{}: found {}; expected {}", name, with_separators(count),
                          with_separators(pinned))};
    }
  }
  return {GateStatus::known_failure};
}

Sample read_sample(const Json& member) {
  const std::string& key = member.key;
  if (key == "whole") return {.whole = true};
  Sample sample;
  std::from_chars(key.data() + (key.find('/') + 1), key.data() + key.size(), sample.seed);
  for (const Depth depth : {Depth::quick, Depth::exhaustive, Depth::full}) {
    sample.depth = depth;
    if (name_of(sample) == key) return sample;
  }
  member.refuse(R"(must be "whole", or a depth and a seed such as "quick/1")");
}

}  // namespace

bool Pin::expects_failure() const {
  return !classes.empty() ||
         std::ranges::any_of(counts, [](const auto& entry) { return !entry.second.empty(); });
}

Comparison compare(const CheckResult& check, const RunSettings& settings, const Pin& pin) {
  const Forecast expected = forecast(check, settings, pin);
  const bool unjudged = check.status == Status::skip || check.status == Status::inconclusive;
  if (pin.must_pass && unjudged && !is_left_out(check)) {
    return {GateStatus::missing_pass, fmt::format("{}: {}", name_of(check.status), check.reason)};
  }
  if (expected.allowed.empty()) {
    return {check.status == Status::fail ? GateStatus::new_failure : GateStatus::unremarkable};
  }
  const bool is_slice = check.slice.count > 1;
  if (check.status == Status::fail) {
    Comparison result = compare_failure(check, expected);
    result.counts_compared = pin.counts.empty() || (expected.counts != nullptr && !is_slice);
    return result;
  }
  if (check.status == Status::pass && !is_slice && !expected.required.empty()) {
    return {GateStatus::unexpected_pass, "expected " + listed(expected.required)};
  }
  return {GateStatus::not_reached};
}

Pin repinned(Pin pin, const CheckResult& check, const RunSettings& settings) {
  const GateStatus gate_status = compare(check, settings, pin).gate_status;
  if (check.status == Status::pass)
    return gate_status == GateStatus::unexpected_pass ? Pin{.must_pass = true} : pin;
  pin.must_pass = false;
  const ClassCounts kind = failure_kind(check);
  const bool counts_vary = check.intermittent || !check.litmus.empty();
  if (counts_vary || !pin.classes.empty() || failed_to_build(check)) {
    return {.classes = names_of(kind)};
  }
  // A change on the same cases means that the code has changed, so the other counts are stale.
  const Sample ours = sample_of(check, settings);
  if (fails_gate(gate_status) &&
      (pin.counts.contains(ours) || pin.counts.contains({.whole = true}))) {
    pin.counts.clear();
  }
  std::erase_if(pin.counts, [&](const auto& other) {
    return ours.whole && !std::ranges::includes(names_of(kind), names_of(other.second));
  });
  pin.counts[ours] = kind;
  return pin;
}

Pin read_pin(const Json& json) {
  Pin pin;
  if (json.kind == Json::Kind::string && json.text == "pass") return {.must_pass = true};
  if (json.items.empty()) {
    json.refuse(R"(must say how the check fails: ["class"], {"whole": {"class": 12}} or "pass")");
  }
  if (json.kind == Json::Kind::array) {
    for (const Json& name : json.items) pin.classes.insert(name.as_string());
    return pin;
  }
  for (const Json& sample : json.items) {
    ClassCounts& counts = pin.counts[read_sample(sample)];
    for (const Json& count : sample.members()) {
      if (count.as_count() > 0) counts[count.key] = count.count;
    }
  }
  return pin;
}

Json write_pin(const Pin& pin) {
  if (!pin.expects_failure()) return Json::of_string("pass");
  if (!pin.classes.empty()) return Json::of_strings({pin.classes.begin(), pin.classes.end()});
  Json samples = Json::object();
  for (const auto& [sample, counts] : pin.counts) {
    Json classes = Json::object();
    for (const auto& [name, count] : counts) classes.add(name, Json::of_count(count));
    samples.add(name_of(sample), std::move(classes));
  }
  return samples;
}

}  // namespace hipconform

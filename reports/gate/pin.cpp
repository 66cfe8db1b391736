#include "reports/gate/pin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/describe.hpp"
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
  std::uint64_t digest = 0;  // 0 if the pin has none.
  ClassCounts
      most;  // Without `counts`: those of the whole domain, or of the same depth with another seed.
};

Forecast forecast(const CheckResult& check, const RunSettings& settings, const Pin& pin) {
  const Sample ours = sample_of(check, settings);
  if (const auto same = pin.counts.find(ours); same != pin.counts.end()) {
    return {names_of(same->second), names_of(same->second), &same->second,
            pin.digests.contains(ours) ? pin.digests.at(ours) : 0};
  }
  Forecast result{pin.classes, pin.classes};
  for (const auto& [theirs, counts] : pin.counts) {
    for (const auto& [name, count] : counts) {
      result.allowed.insert(name);
      if (theirs.whole || (!ours.whole && theirs.depth == ours.depth))
        result.most[name] = std::max(result.most[name], count);
      if (must_recur(theirs, count, ours, check)) result.required.insert(name);
    }
  }
  return result;
}

Comparison compare_failure(const CheckResult& check, const Forecast& expected, bool is_part) {
  const ClassCounts kind = failure_kind(check);
  const Names seen = names_of(kind);
  if (check.compared != check.planned) {
    return {GateStatus::changed_failure, "it did not compare all its planned cases"};
  }
  if (!std::ranges::includes(expected.allowed, seen) ||
      (!is_part && !std::ranges::includes(seen, expected.required))) {
    return {GateStatus::changed_failure,
            fmt::format("its mismatches are of the classes {}, where {} were expected",
                        listed(seen), listed(expected.allowed))};
  }
  for (const auto& [name, most] : expected.most) {
    if (!kind.contains(name) || !is_far_more(kind.at(name), most)) continue;
    return {GateStatus::changed_failure,
            fmt::format("{} of class {}, where other cases gave only {}",
                        counted(kind.at(name), "wrong result"), name, with_separators(most))};
  }
  if (expected.counts == nullptr) return {GateStatus::known_failure};
  for (const auto& [name, count] : kind) {
    const std::uint64_t pinned = expected.counts->at(name);
    if (is_part ? count > pinned : count != pinned) {
      return {GateStatus::changed_failure,
              fmt::format("{} of class {}, which is {} {} than expected",
                          counted(count, "wrong result"), name,
                          with_separators(std::max(count, pinned) - std::min(count, pinned)),
                          count > pinned ? "more" : "fewer")};
    }
  }
  // A report of 0.1 has no digest.
  if (kind != *expected.counts || expected.digest == 0 || check.mismatch_digest == 0 ||
      check.mismatch_digest == expected.digest) {
    return {GateStatus::known_failure};
  }
  std::string detail = "the same counts, but other wrong results";
  if (check.worst_error) detail += "; the worst is " + describe_ulps(check.worst_error->ulps, 5);
  return {GateStatus::changed_failure, detail};
}

std::uint64_t read_digest(const Json& member) {
  const std::string& text = member.as_string();
  std::uint64_t digest = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), digest, 16);
  if (error != std::errc() || end != text.data() + text.size() || digest == 0) {
    member.refuse("must be hex digits, as --update-expect writes them");
  }
  return digest;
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

bool has_no_steady_counts(const CheckResult& check) {
  return check.intermittent || !check.litmus.empty() || failed_to_build(check);
}

bool has_counts_for(const CheckResult& check, const RunSettings& settings, const Pin& pin) {
  return pin.counts.contains(sample_of(check, settings));
}

Comparison compare(const CheckResult& check, const RunSettings& settings, const Pin& pin,
                   Share share) {
  const Forecast expected = forecast(check, settings, pin);
  const bool unjudged = check.status == Status::skip || check.status == Status::inconclusive;
  if (pin.must_pass && unjudged && !is_left_out(check)) {
    return {GateStatus::missing_pass, fmt::format("{}: {}", name_of(check.status), check.reason)};
  }
  if (pin.may_go_unjudged && unjudged) return {GateStatus::excused};
  if (expected.allowed.empty()) {
    return {check.status == Status::fail ? GateStatus::new_failure : GateStatus::unremarkable};
  }
  const bool is_part = share == Share::some || check.slice.count > 1;
  if (check.status == Status::fail) {
    Comparison result = compare_failure(check, expected, is_part);
    result.counts_compared = pin.counts.empty() || (expected.counts != nullptr && !is_part);
    return result;
  }
  if (check.status == Status::pass && !is_part && !expected.required.empty()) {
    return {GateStatus::unexpected_pass, "expected " + listed(expected.required)};
  }
  return {GateStatus::not_reached};
}

Pin repinned(Pin pin, const CheckResult& check, const RunSettings& settings) {
  const GateStatus gate_status = compare(check, settings, pin).gate_status;
  if (check.status == Status::pass) {
    if (gate_status != GateStatus::unexpected_pass) return pin;
    // "pass" would fail the gate whenever a control is silent.
    return check.litmus.empty() ? Pin{.must_pass = true} : Pin{.may_go_unjudged = true};
  }
  const ClassCounts kind = failure_kind(check);
  // A user may know that a procedure's counts vary, as in a race. A sweep's never do.
  const bool chosen = pin.classes == names_of(kind) && !check.failure_map;
  if (chosen || has_no_steady_counts(check)) return {.classes = names_of(kind)};
  pin = {.counts = pin.counts, .digests = pin.digests};
  // A change on the same cases means that the code has changed, so the other counts are stale.
  const Sample ours = sample_of(check, settings);
  if (fails_gate(gate_status) &&
      (pin.counts.contains(ours) || pin.counts.contains({.whole = true}))) {
    pin.counts.clear();
  }
  std::erase_if(pin.counts, [&](const auto& other) {
    return ours.whole && !std::ranges::includes(names_of(kind), names_of(other.second));
  });
  std::erase_if(pin.digests, [&](const auto& other) { return !pin.counts.contains(other.first); });
  pin.counts[ours] = kind;
  if (check.mismatch_digest != 0) pin.digests[ours] = check.mismatch_digest;
  return pin;
}

Pin read_pin(const Json& json) {
  if (json.kind == Json::Kind::string && json.text == "pass") return {.must_pass = true};
  if (json.kind == Json::Kind::string && json.text == "not judged")
    return {.may_go_unjudged = true};
  Pin pin;
  for (const Json& item : json.items) {
    if (json.kind == Json::Kind::array) {
      pin.classes.insert(item.as_string());
      continue;
    }
    const Sample sample = read_sample(item);
    ClassCounts& counts = pin.counts[sample];
    for (const Json& member : item.members()) {
      if (member.key == "digest") {
        pin.digests[sample] = read_digest(member);
      } else if (member.as_count() > 0) {
        counts[member.key] = member.count;
      }
    }
    if (sample.whole && counts.empty())
      item.refuse(R"(counts no mismatch: to expect none, write "pass")");
  }
  if (!pin.expects_failure()) {
    json.refuse(
        R"(must say how the check fails: ["class"], {"whole": {"class": 12}}, "pass" or "not judged")");
  }
  return pin;
}

Json write_pin(const Pin& pin) {
  if (!pin.expects_failure()) return Json::of_string(pin.may_go_unjudged ? "not judged" : "pass");
  if (!pin.classes.empty()) return Json::of_strings({pin.classes.begin(), pin.classes.end()});
  Json samples = Json::object();
  for (const auto& [sample, counts] : pin.counts) {
    Json members = Json::object();
    for (const auto& [name, count] : counts) members.add(name, Json::of_count(count));
    if (pin.digests.contains(sample)) {
      members.add("digest", Json::of_string(fmt::format("{:x}", pin.digests.at(sample))));
    }
    samples.add(name_of(sample), std::move(members));
  }
  return samples;
}

}  // namespace hipconform

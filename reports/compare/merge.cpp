#include "reports/compare/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "reports/compare/identity.hpp"
#include "reports/gate/known_failures.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/mismatch.hpp"

namespace hipconform {
namespace {

using Parts = std::vector<const CheckResult*>;

[[noreturn]] void refuse(const std::string& why) {
  throw InputError("cannot merge: " + clipped(why, 1000));
}

// `slices`, in order of index, must be each part of one whole, once. `what` is "shard", for one.
void require_each_once(const std::vector<Slice>& slices, const std::string& what) {
  const unsigned count = slices.front().count;
  unsigned last = 0;
  for (const Slice& slice : slices) {
    if (slice.count != count) {
      refuse(fmt::format("{} {}/{} belongs to another split than {}/{}", what, slice.index,
                         slice.count, slices.front().index, count));
    }
    if (slice.index == last) refuse(fmt::format("{} {}/{} is given twice", what, last, count));
    if (slice.index != last + 1) break;
    ++last;
  }
  if (last != count) refuse(fmt::format("{} {}/{} is missing", what, last + 1, count));
}

void require_alike(const ShardReport& first, const ShardReport& other) {
  std::vector<std::string> differences = decisive_changes(first.report, other.report);
  const RunSettings& ours = first.report.settings;
  const RunSettings& theirs = other.report.settings;
  if (ours.selection_sha256 != theirs.selection_sha256 || ours.selected != theirs.selected) {
    differences.emplace_back("they select different checks");
  }
  if (ours.screen && !is_same_card(first.report.environment, other.report.environment)) {
    differences.emplace_back("they screen different cards (`hip-conform compare` takes those)");
  }
  if (differences.empty()) return;
  refuse(
      fmt::format("{} and {} differ: {}", first.source, other.source, joined(differences, "; ")));
}

// For the files that only some checks read.
void require_same_files(const std::vector<ShardReport>& shards) {
  FileDigests seen;
  for (const auto& [source, report] : shards) {
    for (const CheckResult& check : report.checks) {
      for (const auto& [path, sum] : check.files) {
        if (seen.try_emplace(path, sum).first->second == sum) continue;
        refuse(
            fmt::format("the file {} had changed when {} of {} read it", path, check.id, source));
      }
    }
  }
}

// A check that is skipped or does not build has no cases to share out: each slice says the same.
bool has_no_cases(const CheckResult* part) {
  return part->status == Status::skip || failed_to_build(*part);
}

// The slice whose status the summed counts would hide, if there is one.
const CheckResult* overruling(const Parts& parts, Status by_counts) {
  for (const Status status : {Status::error, Status::skip, Status::fail, Status::inconclusive}) {
    if (status == Status::fail && by_counts != Status::pass) break;
    const auto part = std::ranges::find_if(parts, [&](const CheckResult* slice) {
      return slice->status == status && !is_left_out(*slice);
    });
    if (part != parts.end()) return *part;
  }
  return nullptr;
}

// Every value that the shards have for something that differs between machines.
template <typename Get>
std::string all_values(const std::vector<ShardReport>& shards, Get get) {
  std::set<std::string> values;
  for (const ShardReport& shard : shards) values.insert(get(shard.report.environment));
  values.erase("");
  return joined({values.begin(), values.end()}, ", ");
}

Report joined_heads(const std::vector<ShardReport>& shards) {
  Report whole = shards.front().report;
  whole.checks.clear();
  whole.seconds.clear();
  whole.settings.shard = {};
  Environment& environment = whole.environment;
  for (const auto& [source, shard] : shards) {
    whole.started = std::min(whole.started, shard.started);
    whole.interrupted |= shard.interrupted;
    whole.settings.caches |= shard.settings.caches;
    environment.target.fallback |= shard.environment.target.fallback;
    if (environment.target.units.empty()) environment.target.units = shard.environment.target.units;
    environment.variables.insert(shard.environment.variables.begin(),
                                 shard.environment.variables.end());
    for (const auto& [phase, seconds] : shard.seconds) {
      double& sum = whole.seconds[phase];
      sum = phase == "total" ? std::max(sum, seconds) : sum + seconds;
    }
  }
  environment.target.pci_address = all_values(shards, [](auto& e) { return e.target.pci_address; });
  environment.target.uuid = all_values(shards, [](auto& e) { return e.target.uuid; });
  environment.host_name = all_values(shards, [](auto& e) { return e.host_name; });
  environment.toolchain.path = all_values(shards, [](auto& e) { return e.toolchain.path; });
  environment.host_cpu = all_values(shards, [](auto& e) { return e.host_cpu; });
  for (auto& variable : environment.variables) {
    variable.second = all_values(shards, [&](const Environment& e) {
      return e.variables.contains(variable.first) ? e.variables.at(variable.first) : "";
    });
  }
  return whole;
}

}  // namespace

CheckResult joined_slices(Parts parts) {
  std::ranges::sort(parts, {}, [](const CheckResult* part) { return part->slice.index; });
  std::vector<Slice> slices;
  for (const CheckResult* part : parts) slices.push_back(part->slice);
  const CheckResult& first = *parts.front();
  require_each_once(slices, first.slice.count == 1 ? "check " + first.id : first.id + " slice");

  const auto is_like_first = [&](const CheckResult* part) {
    return has_no_cases(part) && part->status == first.status;
  };
  if (parts.size() == 1 || std::ranges::all_of(parts, is_like_first)) {
    CheckResult whole = first;
    whole.slice = {};
    return whole;
  }

  CheckResult whole{.id = first.id, .covers = first.covers, .rule = first.rule};
  for (const CheckResult* part : parts) accumulate(whole, *part);
  whole.exhaustive = std::ranges::all_of(parts, &CheckResult::exhaustive);
  conclude(whole);
  if (const CheckResult* part = overruling(parts, whole.status)) {
    const bool skipped = part->status == Status::skip;
    whole.status = skipped ? Status::error : part->status;
    whole.reason = skipped ? "only some slices ran: " + part->reason : part->reason;
    whole.exhaustive = false;
  }
  return whole;
}

Report merge_shards(std::vector<ShardReport> shards) {
  if (shards.empty()) refuse("no report was given");
  std::ranges::sort(shards, {}, [](const auto& s) { return s.report.settings.shard.index; });
  std::vector<Slice> places;
  std::map<std::string, Parts> parts_by_id;
  for (const ShardReport& shard : shards) {
    require_alike(shards.front(), shard);
    places.push_back(shard.report.settings.shard);
    for (const CheckResult& check : shard.report.checks) parts_by_id[check.id].push_back(&check);
  }
  require_each_once(places, "shard");
  require_same_files(shards);

  Report whole = joined_heads(shards);
  for (const auto& [id, parts] : parts_by_id) whole.checks.push_back(joined_slices(parts));
  fail_unreported_plain_calls(whole.checks);
  name_known_issues(whole);
  if (whole.checks.size() != whole.settings.selected) {
    refuse(fmt::format("the run selected {}, but the shards hold {}",
                       counted(whole.settings.selected, "check"), whole.checks.size()));
  }
  return whole;
}

}  // namespace hipconform

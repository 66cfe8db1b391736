#include "runner/sweep/grid_run.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "reports/model/conclude.hpp"
#include "runner/sweep/cost.hpp"

namespace hipconform {
namespace {

constexpr double launch_seconds = 0.1;  // A desktop GPU has a watchdog.

}  // namespace

GridRun::GridRun(SweepTools& tools, RowLauncher& launcher, const Sweep& sweep, CaseTable& table,
                 CaseTable* shared_table, std::uint64_t first_rank, CheckResult& result)
    : tools_(tools),
      launcher_(launcher),
      sweep_(sweep),
      table_(table),
      shared_table_(shared_table),
      layout_(sweep),
      columns_(table.columns(0).count),
      first_rank_(first_rank),
      result_(result),
      expected_(layout_.fields.size()) {}

void GridRun::run(std::uint64_t first, std::uint64_t end,
                  const std::function<void(std::uint64_t)>& on_done) {
  result_.planned += (end - first) * columns_;
  // The end of a launch is also the sign that the worker is not hung, so the host's share of even
  // the first one must be short.
  const double host_seconds =
      host_seconds_per_case(sweep_, tools_.settings, table_.grid().row_key != nullptr);
  const double first_launch =
      (tools_.emulation != nullptr ? 0x1p22 : 0x1p28) / (launcher_.compares_units() ? 4 : 1);
  double cases_per_launch =
      host_seconds == 0
          ? first_launch
          : std::min(first_launch, launch_seconds * tools_.pool.size() / host_seconds);
  for (std::uint64_t next = first; next < end;) {
    table_.turn_to_page(next / CaseTable::page_rows, tools_.pool);
    tools_.seconds.inputs += clock_.lap();
    const auto row = static_cast<std::uint32_t>(next % CaseTable::page_rows);
    const std::uint64_t blocks =
        static_cast<std::uint64_t>(cases_per_launch) / columns_ / hc::sweep_block_threads + 1;
    const auto count = static_cast<std::uint32_t>(std::min(
        {blocks * hc::sweep_block_threads, end - next, std::uint64_t{table_.rows_in_page() - row},
         std::uint64_t{launcher_.max_rows()}}));
    const Stopwatch part;
    run_rows(row, count);
    next += count;
    on_done(std::uint64_t{count} * columns_);
    const double fitting = launch_seconds / part.seconds() * count * columns_;
    cases_per_launch = std::min({fitting, 16 * cases_per_launch, 0x1p34});
  }
  if (accepted_) accepted_->save();
  tools_.seconds.golden += clock_.lap();
}

void GridRun::run_rows(std::uint32_t first, std::uint32_t count) {
  accuracy_.emplace(sweep_, table_, tools_.standard(), first_rank_);
  std::vector<Suspect> suspects;
  if (!sweep_.has_host_values()) {
    digest_rows(first, count, false);
  } else if (reads_all_back(sweep_, tools_.settings)) {
    if (launcher_.compares_units()) digest_rows(first, count, false);
    for (std::uint32_t row = first; row < first + count; ++row) suspects.push_back({row});
  } else if (sweep_.measures_every_case()) {
    suspects = compare_with_accepted(first, count);
  } else {
    suspects = compare_digests(first, count);
  }
  result_.compared += (count - suspects.size()) * columns_;
  if (!suspects.empty()) read_back(suspects);
  accuracy_->add_to(result_);
  tools_.seconds.readback += clock_.lap();
}

void GridRun::digest_rows(std::uint32_t first, std::uint32_t count, bool with_golden) {
  launcher_.start(first, count);
  tools_.seconds.device += clock_.lap();
  if (with_golden) compute_expected(first, count);
  tools_.seconds.golden += clock_.lap();
  finish_launch(first_pass_);
  first_row_ = first;
  tools_.seconds.device += clock_.lap();
}

std::vector<GridRun::Suspect> GridRun::compare_digests(std::uint32_t first, std::uint32_t count) {
  digest_rows(first, count, true);
  std::vector<std::uint8_t> differs;
  for (std::size_t f = 0; f < expected_.size(); ++f) {
    if (matches_throughout(layout_.fields[f], expected_[f])) continue;
    differs.resize(count);
    mark_differing_rows(layout_.fields[f], expected_[f], differs);
  }
  std::vector<Suspect> suspects;
  // The rows that are measured in full come first in a grid.
  bool measured = is_measured_in_full(sweep_, table_, first);
  if (measured) differs.resize(count);
  for (std::uint32_t i = 0; i < differs.size(); ++i) {
    measured = measured && is_measured_in_full(sweep_, table_, first + i);
    if (differs[i] != 0 || measured) suspects.push_back({first + i, differs[i] != 0});
  }
  tools_.seconds.device += clock_.lap();
  return suspects;
}

std::vector<GridRun::Suspect> GridRun::compare_with_accepted(std::uint32_t first,
                                                             std::uint32_t count) {
  if (!accepted_ || accepted_->page() != table_.page()) {
    if (accepted_) accepted_->save();
    accepted_.emplace(tools_.cache, sweep_, table_, tools_.standard(), tools_.processor);
    tools_.seconds.golden += clock_.lap();
  }
  digest_rows(first, count, false);
  std::vector<Suspect> suspects;
  decltype(RowOutcome::digest) digest{};
  for (std::uint32_t i = 0; i < count; ++i) {
    for (unsigned word = 0; word < first_pass_.words(); ++word)
      digest.at(word) = first_pass_.at(word, i);
    if (const std::optional<RowAccuracy> known = accepted_->find(first + i, digest)) {
      accuracy_->add(first + i, *known);
    } else {
      suspects.push_back({first + i});
    }
  }
  tools_.seconds.golden += clock_.lap();
  return suspects;
}

void GridRun::compute_expected(std::uint32_t first, std::uint32_t count) {
  const bool shares = shared_table_ != nullptr;
  const auto& [shared_sweep, factor] = sweep_.shared_digests;
  if (shares) shared_table_->turn_to_page(table_.page(), tools_.pool);
  for (std::size_t f = 0; f < expected_.size(); ++f) {
    const ResultField& field = layout_.fields[f];
    const std::vector<PermittedValue> values = permitted_values(
        (shares ? *shared_sweep : sweep_).oracles[field.result], tools_.settings.profile);
    expected_[f].resize(values.size());
    for (std::size_t k = 0; k < values.size(); ++k) {
      auto& [note, digests] = expected_[f][k];
      note = values[k].note;
      tools_.golden.compute(*values[k].function, shares ? *shared_table_ : table_, field.lane,
                            first, count, digests);
      for (unsigned word = 0; word < digests.words() && factor != 1; ++word) {
        for (std::uint64_t& digest : digests.word(word)) digest *= factor;
      }
    }
  }
}

// The usual outcome, which takes far less time to establish than that of each row.
bool GridRun::matches_throughout(const ResultField& field,
                                 const std::vector<PermittedDigests>& permitted) const {
  const RowDigests& golden = permitted.front().digests;
  bool matches = permitted.size() == 1;
  for (unsigned word = 0; word < golden.words() && matches; ++word)
    matches =
        std::ranges::equal(golden.word(word), first_pass_.word(field.first_digest_word + word));
  return matches;
}

// A row in which the device kept to one of the permitted values throughout need not be read back.
void GridRun::mark_differing_rows(const ResultField& field,
                                  const std::vector<PermittedDigests>& permitted,
                                  std::vector<std::uint8_t>& differs) {
  const std::size_t rows = differs.size();
  const unsigned top = permitted.front().digests.words() - 1;
  const auto equal = [&](const RowDigests& digests, std::size_t i) {
    return digests.at(0, i) == first_pass_.at(field.first_digest_word, i) &&
           digests.at(top, i) == first_pass_.at(field.first_digest_word + top, i);
  };
  std::vector<std::uint32_t> matches(rows);
  for (const PermittedDigests& value : permitted) {
    for (std::size_t i = 0; i < rows; ++i) matches[i] += equal(value.digests, i) ? 1 : 0;
  }
  for (std::size_t i = 0; i < rows; ++i) differs[i] |= static_cast<std::uint8_t>(matches[i] == 0);
  if (permitted.size() == 1) return;
  for (const PermittedDigests& value : permitted) {
    bool seen_alone = false;
    for (std::size_t i = 0; i < rows; ++i) seen_alone |= matches[i] == 1 && equal(value.digests, i);
    if (seen_alone) add_note(result_, sweep_, value.note);
  }
}

void GridRun::finish_launch(RowDigests& digests) {
  launcher_.finish(digests);
  if (tools_.emulation != nullptr && tools_.emulation->take_approximate()) {
    result_.approximate = approximate_ = true;
  }
}

// On a GPU three batches are under way: one is judged, the next is copied, and a third is computed.
// The emulator has no time to gain by that, and may have to run a batch again under other slacks.
void GridRun::read_back(std::span<const Suspect> suspects) {
  const bool overlap = tools_.emulation == nullptr;
  std::span<const Suspect> running;
  const auto start_next = [&] {
    running = start_storing(suspects);
    suspects = suspects.subspan(running.size());
  };
  Batch next;
  const auto fetch_next = [&] {
    if (running.empty()) start_next();
    next = fetch(std::exchange(running, {}));
    if (overlap) start_next();
  };

  for (fetch_next(); !next.rows.empty();) {
    const Batch batch = next;
    Findings findings = overlap ? judge(batch, {}, fetch_next) : judge(batch, {});
    if (findings.result.mismatches > 0 && approximate_) findings = judge_with_slack(batch);
    if (!overlap) fetch_next();
    take(batch, std::move(findings));
  }
}

void GridRun::take(const Batch& batch, Findings findings) {
  findings.result.intermittent = !batch.repeated;
  accumulate(result_, findings.result);
  result_.planned -= findings.left_out;
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    const RowOutcome& outcome = findings.rows[i];
    accuracy_->add(batch.rows[i].row, outcome.accuracy);
    if (accepted_ && !outcome.any_wrong)
      accepted_->add(batch.rows[i].row, outcome.digest, outcome.accuracy);
  }
}

// Gives those of the first suspects that fit in one launch.
std::span<const GridRun::Suspect> GridRun::start_storing(std::span<const Suspect> suspects) {
  suspects = suspects.first(std::min(launcher_.max_rows_stored(), suspects.size()));
  std::vector<std::uint32_t> rows;
  rows.reserve(suspects.size());
  for (const Suspect& suspect : suspects) rows.push_back(suspect.row);
  if (!rows.empty()) launcher_.start_storing(rows);
  return suspects;
}

GridRun::Batch GridRun::fetch(std::span<const Suspect> rows) {
  if (rows.empty()) return {};
  finish_launch(second_pass_);
  Batch batch{rows, tools_.memory.fetch_results(rows.size())};
  for (unsigned word = 0; word < first_pass_.words(); ++word) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      batch.repeated &= first_pass_.at(word, rows[i].row - first_row_) == second_pass_.at(word, i);
    }
  }
  return batch;
}

GridRun::Findings GridRun::judge_with_slack(Batch batch) {
  const std::vector<std::byte> kept(batch.results.begin(), batch.results.end());
  batch.results = kept;
  std::vector<std::vector<std::byte>> others;
  for (const Slack slack : other_slacks) {
    tools_.emulation->set_slack(slack);
    const std::span<const std::byte> results = fetch(start_storing(batch.rows)).results;
    others.emplace_back(results.begin(), results.end());
  }
  tools_.emulation->set_slack({});
  return judge(batch, others);
}

GridRun::Findings GridRun::judge(const Batch& batch,
                                 const std::vector<std::vector<std::byte>>& under_other_slack,
                                 const std::function<void()>& meanwhile) {
  Findings findings{.rows = std::vector<RowOutcome>(batch.rows.size())};
  std::mutex mutex;
  const std::size_t row_bytes = tools_.memory.row_bytes();
  const auto judge_rows = [&](std::size_t begin, std::size_t end) {
    Evidence evidence(sweep_, table_, first_rank_);
    RowReader reader(sweep_, table_, tools_.standard(), tools_.level, evidence);
    for (std::size_t i = begin; i < end; ++i) {
      RowResults row{batch.rows[i].row, &batch.results[i * row_bytes]};
      for (const auto& other : under_other_slack)
        row.under_other_slack.push_back(&other[i * row_bytes]);
      findings.rows[i] = reader.read(row);
      tools_.heartbeat();
      if (!findings.rows[i].any_differs && batch.rows[i].digest_differs && batch.repeated) {
        throw std::runtime_error(
            "a row's digest is wrong although each of its values is right, so the harness's own "
            "integer arithmetic cannot be trusted on this target; try --readback");
      }
    }
    const CheckResult part = evidence.findings();
    const std::scoped_lock lock(mutex);
    accumulate(findings.result, part);
    findings.left_out += reader.left_out();
  };
  tools_.pool.for_ranges(batch.rows.size(), batch.rows.size() / (5 * tools_.pool.size()) + 1,
                         judge_rows, meanwhile);
  return findings;
}

}  // namespace hipconform

#include "runner/sweep/grid_run.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "reports/model/conclude.hpp"
#include "runner/sweep/judge.hpp"

namespace hipconform {
namespace {

constexpr double launch_seconds = 0.1;  // A desktop GPU has a watchdog.

constexpr std::array other_slacks{Slack{-1, false}, Slack{1, false}, Slack{0, true},
                                  Slack{-1, true}, Slack{1, true}};

}  // namespace

GridRun::GridRun(SweepTools& tools, const Sweep& sweep, CaseTable& table, CaseTable* like_table,
                 std::uint64_t first_rank, CheckResult& result)
    : tools_(tools),
      sweep_(sweep),
      table_(table),
      like_table_(like_table),
      words_(SweepLayout(sweep).words),
      columns_(table.columns(0).count),
      first_rank_(first_rank),
      result_(result) {}

void GridRun::run(std::uint64_t first, std::uint64_t end,
                  const std::function<void(std::uint64_t)>& on_done) {
  result_.planned += (end - first) * columns_;
  double cases_a_launch = tools_.emulation != nullptr ? 0x1p22 : 0x1p28;
  for (std::uint64_t next = first; next < end;) {
    table_.turn_to_page(next / CaseTable::page_rows, tools_.pool);
    tools_.seconds.inputs += clock_.lap();
    const auto row = static_cast<std::uint32_t>(next % CaseTable::page_rows);
    const std::uint64_t blocks =
        static_cast<std::uint64_t>(cases_a_launch) / columns_ / sweep_block_threads + 1;
    const auto count = static_cast<std::uint32_t>(std::min(
        {blocks * sweep_block_threads, end - next, std::uint64_t{table_.rows_in_page() - row}}));
    const Stopwatch part;
    run_rows(row, count);
    next += count;
    on_done(std::uint64_t{count} * columns_);
    const double fitting = launch_seconds / part.seconds() * count * columns_;
    cases_a_launch = std::min({fitting, 16 * cases_a_launch, 0x1p32});
  }
}

void GridRun::run_rows(std::uint32_t first, std::uint32_t count) {
  std::vector<Suspect> suspects;
  // Digests cover every case, so they cannot serve where a profile leaves some out.
  if (tools_.settings.readback ||
      (tools_.settings.profile == Profile::hip && sweep_.rule.rests_on_cuda)) {
    for (std::uint32_t row = first; row < first + count; ++row) suspects.push_back({row});
  } else {
    suspects = compare_digests(first, count);
  }
  result_.compared += (count - suspects.size()) * columns_;
  if (!suspects.empty()) read_back(suspects);
  tools_.seconds.readback += clock_.lap();
}

std::vector<GridRun::Suspect> GridRun::compare_digests(std::uint32_t first, std::uint32_t count) {
  tools_.launcher.start(std::span(table_.device_rows()).subspan(first * words_, count * words_));
  tools_.seconds.device += clock_.lap();
  compute_expected(first, count);
  const std::vector<RowDigest> if_fused = fused_digests(first, count);
  tools_.seconds.golden += clock_.lap();
  finish_launch(count);
  if (!if_fused.empty()) expect_fused_rows(if_fused);

  std::vector<Suspect> suspects;
  const bool has_tolerance = static_cast<bool>(sweep_.rule.tolerance);
  for (std::uint32_t i = 0; i < count; ++i) {
    const bool differs = actual_[i][0] != expected_[i][0] || actual_[i][1] != expected_[i][1];
    if (differs || (has_tolerance && is_measured_in_full(sweep_, table_, first + i))) {
      suspects.push_back({first + i, actual_[i], differs});
    }
  }
  tools_.seconds.device += clock_.lap();
  return suspects;
}

void GridRun::compute_expected(std::uint32_t first, std::uint32_t count) {
  expected_.resize(count);
  if (like_table_ == nullptr) {
    tools_.golden.compute(sweep_, table_, first, expected_);
    return;
  }
  like_table_->turn_to_page(table_.page(), tools_.pool);
  tools_.golden.compute(*sweep_.like.sweep, *like_table_, first, expected_);
  for (RowDigest& digest : expected_) {
    for (std::uint64_t& plane : digest) plane *= sweep_.like.factor;
  }
}

// Empty unless the fused value is right too.
std::vector<RowDigest> GridRun::fused_digests(std::uint32_t first, std::uint32_t count) {
  if (!may_fuse(sweep_.rule, tools_.settings.profile)) return {};
  Sweep fused = sweep_;
  fused.rule = *sweep_.rule.fused;
  std::vector<RowDigest> digests(count);
  tools_.golden.compute(fused, table_, first, digests);
  return digests;
}

// A row that is fused throughout need not be read back.
void GridRun::expect_fused_rows(const std::vector<RowDigest>& if_fused) {
  bool fused = false;
  bool stepwise = false;
  for (std::size_t i = 0; i < if_fused.size(); ++i) {
    if (if_fused[i] == expected_[i]) continue;
    stepwise |= actual_[i] == expected_[i];
    fused |= actual_[i] == if_fused[i];
    if (actual_[i] == if_fused[i]) expected_[i] = if_fused[i];
  }
  note_fusion(result_, sweep_, fused, stepwise);
}

void GridRun::finish_launch(std::size_t rows) {
  actual_.resize(rows);
  tools_.launcher.finish(actual_);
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
    CheckResult findings = overlap ? judge(batch, {}, fetch_next) : judge(batch, {});
    if (findings.mismatches > 0 && approximate_) findings = judge_with_slack(batch);
    if (!overlap) fetch_next();
    findings.intermittent = !batch.repeated;
    result_.planned -= batch.rows.size() * columns_;  // The findings plan what the profile keeps.
    accumulate(result_, findings);
  }
}

// Gives those of the first suspects that fit in one launch.
std::span<const GridRun::Suspect> GridRun::start_storing(std::span<const Suspect> suspects) {
  suspects = suspects.first(std::min(tools_.launcher.most_rows_stored(), suspects.size()));
  std::vector<std::uint32_t> rows;
  for (const Suspect& suspect : suspects) {
    const auto words = std::span(table_.device_rows()).subspan(suspect.row * words_, words_);
    rows.insert(rows.end(), words.begin(), words.end());
  }
  if (!rows.empty()) tools_.launcher.start_storing(rows);
  return suspects;
}

GridRun::Batch GridRun::fetch(std::span<const Suspect> rows) {
  if (rows.empty()) return {};
  finish_launch(rows.size());
  Batch batch{rows, tools_.launcher.fetch_results()};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    batch.repeated &= rows[i].digest.value_or(actual_[i]) == actual_[i];
  }
  return batch;
}

CheckResult GridRun::judge_with_slack(Batch batch) {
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

CheckResult GridRun::judge(const Batch& batch,
                           const std::vector<std::vector<std::byte>>& under_other_slack,
                           const std::function<void()>& meanwhile) {
  CheckResult findings;
  std::mutex mutex;
  const std::size_t row_bytes = tools_.launcher.row_bytes();
  const auto judge_rows = [&](std::size_t begin, std::size_t end) {
    Judge own(sweep_, table_, tools_.settings.profile, tools_.level, first_rank_);
    for (std::size_t i = begin; i < end; ++i) {
      RowResults row{batch.rows[i].row, &batch.results[i * row_bytes]};
      for (const auto& other : under_other_slack)
        row.under_other_slack.push_back(&other[i * row_bytes]);
      if (!own.compare(row) && batch.rows[i].digest_differs && batch.repeated) {
        throw std::runtime_error(
            "a row's digest is wrong although each of its values is right, so the harness's own "
            "integer arithmetic cannot be trusted on this target; try --readback");
      }
    }
    const CheckResult part = own.findings();
    const std::scoped_lock lock(mutex);
    accumulate(findings, part);
  };
  tools_.pool.for_ranges(batch.rows.size(), batch.rows.size() / (5 * tools_.pool.size()) + 1,
                         judge_rows, meanwhile);
  return findings;
}

}  // namespace hipconform

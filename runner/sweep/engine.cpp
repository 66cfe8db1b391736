#include "runner/sweep/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "reports/model/conclude.hpp"
#include "reports/model/text.hpp"
#include "runner/sweep/judge.hpp"
#include "runner/system/stopwatch.hpp"

namespace hipconform {
namespace {

constexpr double launch_seconds = 0.1;  // A desktop GPU has a watchdog.
constexpr std::size_t most_tables_remembered = 24;

constexpr std::array other_slacks{Slack{-1, false}, Slack{1, false}, Slack{0, true},
                                  Slack{-1, true}, Slack{1, true}};

std::uint64_t row_at(const Grid& grid, unsigned numerator, unsigned denominator) {
  return grid.rows * numerator / denominator;
}

}  // namespace

// One grid of one sweep.
class SweepEngine::GridRun {
 public:
  GridRun(SweepEngine& engine, const Sweep& sweep, CaseTable& table, std::uint64_t first_rank,
          CheckResult& result)
      : engine_(engine),
        launcher_(engine.launcher_),
        sweep_(sweep),
        table_(table),
        words_(SweepLayout(sweep).words),
        columns_(table.columns(0).count),
        first_rank_(first_rank),
        reads_all_(engine.settings_.readback ||
                   (engine.settings_.profile == Profile::hip && sweep.rule.rests_on_cuda)),
        result_(result) {}

  // `on_done` gets the number of cases in each part as it ends.
  void run(std::uint64_t first, std::uint64_t end,
           const std::function<void(std::uint64_t)>& on_done) {
    result_.planned += (end - first) * columns_;
    double cases_a_launch = engine_.emulated_ ? 0x1p22 : 0x1p28;
    for (std::uint64_t next = first; next < end;) {
      table_.turn_to_page(next / CaseTable::page_rows, engine_.pool_);
      engine_.seconds_.inputs += clock_.lap();
      const auto row = static_cast<std::uint32_t>(next % CaseTable::page_rows);
      const std::uint64_t rows_a_launch =
          (static_cast<std::uint64_t>(cases_a_launch) / columns_ / sweep_block_threads + 1) *
          sweep_block_threads;
      const auto count = static_cast<std::uint32_t>(
          std::min({rows_a_launch, end - next, std::uint64_t{table_.rows_in_page() - row}}));
      const Stopwatch part;
      run_rows(row, count);
      next += count;
      on_done(std::uint64_t{count} * columns_);
      cases_a_launch =
          std::min(std::min(launch_seconds / part.seconds(), 16.0) * count * columns_, 0x1p32);
    }
  }

 private:
  // A row to read back, and what the first pass showed, if there was one.
  struct Suspect {
    std::uint32_t row;
    std::optional<RowDigest> digest;
    bool digest_differs = false;
  };

  void run_rows(std::uint32_t first, std::uint32_t count) {
    std::vector<Suspect> suspects;
    if (reads_all_) {
      for (std::uint32_t row = first; row < first + count; ++row) suspects.push_back({row});
    } else {
      suspects = compare_digests(first, count);
    }
    result_.compared += (count - suspects.size()) * columns_;
    read_back(suspects);
    engine_.seconds_.readback += clock_.lap();
  }

  std::vector<Suspect> compare_digests(std::uint32_t first, std::uint32_t count) {
    launcher_.start(std::span(table_.device_rows()).subspan(first * words_, count * words_));
    engine_.seconds_.device += clock_.lap();
    expected_.resize(count);
    engine_.golden_.compute(sweep_, table_, first, expected_);
    const std::vector<RowDigest> if_fused = fused_digests(first, count);
    engine_.seconds_.golden += clock_.lap();
    actual_.resize(count);
    launcher_.finish(actual_);
    note_approximate();
    if (!if_fused.empty()) expect_fused_rows(if_fused);

    std::vector<Suspect> suspects;
    const bool has_tolerance = static_cast<bool>(sweep_.rule.tolerance);
    for (std::uint32_t i = 0; i < count; ++i) {
      const bool differs = actual_[i][0] != expected_[i][0] || actual_[i][1] != expected_[i][1];
      if (differs || (has_tolerance && is_measured_in_full(sweep_, table_, first + i))) {
        suspects.push_back({first + i, actual_[i], differs});
      }
    }
    engine_.seconds_.device += clock_.lap();
    return suspects;
  }

  // Empty unless the fused value is right too.
  std::vector<RowDigest> fused_digests(std::uint32_t first, std::uint32_t count) {
    if (!may_fuse(sweep_.rule, engine_.settings_.profile)) return {};
    Sweep fused = sweep_;
    fused.rule = *sweep_.rule.fused;
    std::vector<RowDigest> digests(count);
    engine_.golden_.compute(fused, table_, first, digests);
    return digests;
  }

  // A row that is fused throughout need not be read back.
  void expect_fused_rows(const std::vector<RowDigest>& if_fused) {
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

  void note_approximate() {
    Emulation* emulation = engine_.device_.emulation();
    if (emulation != nullptr && emulation->take_approximate())
      result_.approximate = approximate_ = true;
  }

  void start_storing(std::span<const Suspect> batch) {
    std::vector<std::uint32_t> rows;
    for (const Suspect& suspect : batch) {
      const auto words = std::span(table_.device_rows()).subspan(suspect.row * words_, words_);
      rows.insert(rows.end(), words.begin(), words.end());
    }
    launcher_.start_storing(rows);
  }

  void read_back(std::span<const Suspect> suspects) {
    const auto batch_from = [&](std::size_t at) {
      return suspects.subspan(at, std::min(launcher_.most_rows_stored(), suspects.size() - at));
    };
    // A GPU runs the next batch while this one is judged. The emulator may have to repeat this one.
    const bool ahead = !engine_.emulated_;
    for (std::size_t at = 0; at < suspects.size();) {
      const std::span<const Suspect> batch = batch_from(at);
      if (at == 0 || !ahead) start_storing(batch);
      at += batch.size();
      actual_.resize(batch.size());
      launcher_.finish(actual_);
      note_approximate();
      for (std::size_t i = 0; i < batch.size(); ++i) {
        if (batch[i].digest && *batch[i].digest != actual_[i]) result_.intermittent = true;
      }
      const std::span<const std::byte> results = launcher_.fetch_results();
      if (ahead && at < suspects.size()) start_storing(batch_from(at));

      CheckResult findings = judge(batch, {results});
      if (findings.mismatches > 0 && approximate_) findings = judge_with_slack(batch, results);
      // The plan shrinks by what the profile left out.
      result_.planned -= batch.size() * columns_;
      accumulate(result_, findings);
    }
  }

  CheckResult judge_with_slack(std::span<const Suspect> batch, std::span<const std::byte> results) {
    std::vector<std::vector<std::byte>> copies{{results.begin(), results.end()}};
    Emulation& emulation = *engine_.device_.emulation();
    for (const Slack slack : other_slacks) {
      emulation.set_slack(slack);
      start_storing(batch);
      launcher_.finish(actual_);
      results = launcher_.fetch_results();
      copies.emplace_back(results.begin(), results.end());
    }
    emulation.set_slack({});
    return judge(batch, {copies.begin(), copies.end()});
  }

  // runs[0] holds the results, and any others those under other slacks.
  CheckResult judge(std::span<const Suspect> batch,
                    const std::vector<std::span<const std::byte>>& runs) {
    CheckResult findings;
    std::mutex mutex;
    const std::size_t grain = batch.size() / (3 * engine_.pool_.size()) + 1;
    engine_.pool_.for_ranges(batch.size(), grain, [&](std::size_t begin, std::size_t end) {
      Judge own(sweep_, table_, engine_.settings_.profile, engine_.level_, first_rank_);
      for (std::size_t i = begin; i < end; ++i) {
        const std::size_t offset = i * launcher_.row_bytes();
        RowResults row{batch[i].row, &runs[0][offset]};
        for (const auto& run : std::span(runs).subspan(1))
          row.under_other_slack.push_back(&run[offset]);
        const bool any_differs = own.compare(row);
        if (!any_differs && batch[i].digest_differs && !result_.intermittent) {
          throw std::runtime_error(
              "a row's digest is wrong although each of its values is right, so the harness's own "
              "integer arithmetic or the cache cannot be trusted; try --readback");
        }
      }
      const CheckResult part = own.findings();
      const std::scoped_lock lock(mutex);
      accumulate(findings, part);
    });
    return findings;
  }

  SweepEngine& engine_;
  SweepLauncher& launcher_;
  const Sweep& sweep_;
  CaseTable& table_;
  const std::size_t words_;
  const std::uint32_t columns_;
  const std::uint64_t first_rank_;
  const bool reads_all_;
  CheckResult& result_;
  bool approximate_ = false;
  Stopwatch clock_;
  std::vector<RowDigest> expected_;
  std::vector<RowDigest> actual_;
};

SweepEngine::SweepEngine(Device& device, const Platform& platform, ThreadPool& pool, Cache& cache,
                         golden::SimdLevel level)
    : device_(device),
      settings_(platform.settings),
      emulated_(platform.emulated()),
      pool_(pool),
      level_(level),
      golden_(pool, cache, level),
      launcher_(device, platform) {}

std::shared_ptr<SweepEngine::Tables> SweepEngine::tables_of(const Sweep& sweep) {
  const Pairing pairing = pairing_of(sweep, settings_.depth);
  std::string key = fmt::format("{}, {} planes, {} lanes of", sweep.inputs.name,
                                SweepLayout(sweep).planes, sweep.lanes);
  for (const ValueType& type : sweep.rule.signature.operands)
    key += fmt::format(" {}", type.bits());
  if (const auto known = tables_.find(key); known != tables_.end()) return known->second;
  if (tables_.size() >= most_tables_remembered) tables_.clear();

  Domain domain = domain_of(sweep, settings_);
  auto tables = std::make_shared<Tables>();
  tables->whole = domain.whole;
  for (Grid& grid : domain.grids) {
    tables->grids.emplace_back(
        fmt::format("{}, {}, seed {}, grid {}", sweep.inputs.name, name_of(settings_.depth),
                    settings_.seed, tables->grids.size()),
        sweep, pairing, std::move(grid), settings_.seed);
  }
  return tables_[key] = tables;
}

CheckResult SweepEngine::run(const Check& check, Slice slice, Session& session,
                             const std::function<void(double)>& on_progress) {
  const Stopwatch preparing;
  std::vector<std::shared_ptr<Tables>> all_tables;
  double all_cases = 0;
  for (const Sweep& sweep : check.sweeps) {
    for (const CaseTable& table : all_tables.emplace_back(tables_of(sweep))->grids) {
      all_cases += static_cast<double>(table.grid().cases());
    }
  }
  seconds_.inputs += preparing.seconds();

  CheckResult result{.exhaustive = true};
  std::uint64_t first_rank = 0;
  std::uint64_t cases_run = 0;
  const auto on_done = [&](std::uint64_t cases) {
    cases_run += cases;
    on_progress(std::min(1.0, static_cast<double>(cases_run) * slice.count / all_cases));
  };
  for (std::size_t k = 0; k < check.sweeps.size(); ++k) {
    const Sweep& sweep = check.sweeps[k];
    const KernelHandle kernel = session.kernel(kernel_name(sweep), k);
    for (CaseTable& table : all_tables[k]->grids) {
      launcher_.select(kernel, sweep, table);
      GridRun(*this, sweep, table, first_rank, result)
          .run(row_at(table.grid(), slice.index - 1, slice.count),
               row_at(table.grid(), slice.index, slice.count), on_done);
      first_rank += table.grid().cases();
    }
    const bool shuffled = pairing_of(sweep, settings_.depth) == Pairing::shuffled;
    result.exhaustive &= all_tables[k]->whole && !shuffled;
    if (all_tables[k]->whole && shuffled) {
      accumulate(
          result,
          {.notes = {"each lane met its whole domain, while the other lane held other values"}});
    }
    if (sweep.rule.tolerance) {
      accumulate(result, {.accuracy = Accuracy{sweep.rule.bound_ulps, {}}});
    }
  }
  result.exhaustive &= result.planned == cases_run;
  conclude(result);
  return result;
}

}  // namespace hipconform

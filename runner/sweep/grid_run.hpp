#pragma once

#include <functional>

#include "base/stopwatch.hpp"
#include "runner/sweep/accepted_rows.hpp"
#include "runner/sweep/golden_digests.hpp"
#include "runner/sweep/row_launcher.hpp"
#include "runner/sweep/row_reader.hpp"
#include "runner/sweep/sweep_memory.hpp"

namespace hipconform {

// Where the time went. Golden values are computed while the device runs, so `device` is only the
// time spent waiting for it.
struct SweepSeconds {
  double inputs = 0;
  double device = 0;
  double golden = 0;
  double readback = 0;
};

// What all sweeps of a worker share.
struct SweepTools {
  RunSettings settings;
  Vendor vendor;
  std::string processor;
  Emulation* emulation;  // Null on a GPU.
  ThreadPool& pool;
  Cache& cache;
  // Says that the worker is alive, during long work on the host. Any thread may call it.
  std::function<void()> heartbeat;
  numeric::SimdLevel level;
  GoldenDigests golden;
  SweepMemory memory;
  SweepSeconds seconds;

  Standard standard() const { return standard_of(vendor, settings); }
};

// Runs one grid of one sweep, on the kernel that the launcher has selected. The device digests
// every row, and the host computes the same digests from golden values. Rows whose digests differ
// are run again, read back and compared value by value. Where every case is measured, the
// digests of rows that the host has accepted before take the place of the golden ones.
class GridRun {
 public:
  // `shared_table` is the same grid of the sweep whose digests this one shares, or null. Findings
  // are added to `result`.
  GridRun(SweepTools& tools, RowLauncher& launcher, const Sweep& sweep, CaseTable& table,
          CaseTable* shared_table, std::uint64_t first_rank, CheckResult& result);

  // The rows from `first` up to `end`. `on_done` gets the number of cases in each part as it ends.
  void run(std::uint64_t first, std::uint64_t end,
           const std::function<void(std::uint64_t)>& on_done);

 private:
  // A row to read back.
  struct Suspect {
    std::uint32_t row;

    bool digest_differs = false;
  };

  // Rows that were read back together.
  struct Batch {
    std::span<const Suspect> rows;
    std::span<const std::byte> results;
    bool repeated = true;  // Each gave the same digest as in the first pass.
  };

  struct Findings {
    CheckResult result;
    std::uint64_t left_out = 0;  // Cases, by the profile.
    std::vector<RowOutcome> rows;
  };

  struct PermittedDigests {
    std::string_view note;
    RowDigests digests;
  };

  void run_rows(std::uint32_t first, std::uint32_t count);
  void digest_rows(std::uint32_t first, std::uint32_t count, bool with_golden);
  std::vector<Suspect> compare_digests(std::uint32_t first, std::uint32_t count);
  std::vector<Suspect> compare_with_accepted(std::uint32_t first, std::uint32_t count);
  void compute_expected(std::uint32_t first, std::uint32_t count);
  bool matches_throughout(const ResultField& field,
                          const std::vector<PermittedDigests>& permitted) const;
  void mark_differing_rows(const ResultField& field, const std::vector<PermittedDigests>& permitted,
                           std::vector<std::uint8_t>& differs);
  void finish_launch(RowDigests& digests);

  void read_back(std::span<const Suspect> suspects);
  void take(const Batch& batch, Findings findings);
  std::span<const Suspect> start_storing(std::span<const Suspect> suspects);
  Batch fetch(std::span<const Suspect> rows);
  Findings judge_with_slack(Batch batch);
  Findings judge(const Batch& batch, const std::vector<std::vector<std::byte>>& under_other_slack,
                 const std::function<void()>& meanwhile = {});

  SweepTools& tools_;
  RowLauncher& launcher_;
  const Sweep& sweep_;
  CaseTable& table_;
  CaseTable* shared_table_;
  const SweepLayout layout_;
  const std::uint32_t columns_;
  const std::uint64_t first_rank_;
  CheckResult& result_;
  bool approximate_ = false;
  Stopwatch clock_;
  std::vector<std::vector<PermittedDigests>> expected_;  // By field.
  RowDigests first_pass_;  // Of the rows from `first_row_` on. May be empty if all are read back.
  std::uint32_t first_row_ = 0;
  RowDigests second_pass_;
  std::optional<AcceptedRows> accepted_;
  std::optional<AccuracyTally> accuracy_;  // Of the rows in hand.
};

}  // namespace hipconform

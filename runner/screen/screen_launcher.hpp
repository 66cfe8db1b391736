#pragma once

#include <map>

#include "runner/screen/disputes.hpp"
#include "runner/screen/unit_launcher.hpp"

namespace hipconform {

// Runs every row on every compute unit, and names the units that deviate from the others. To the
// engine it gives the results of the others, so what the engine finds wrong is wrong on all of
// them. It serves one check.
class ScreenLauncher final : public RowLauncher {
 public:
  // How many values a worker may read back to count the wrong results of faulty units. It allows
  // for one unit that is wrong in every row of 2^32 cases. Past it, each check gets a little more,
  // and counts its other rows as one wrong result each, so that a dead unit does not take hours.
  static constexpr std::uint64_t initial_allowance = std::uint64_t{9} << 30;

  // It draws on `allowance`, which the checks of a worker share.
  ScreenLauncher(UnitLauncher& units, SweepTools& tools, std::uint64_t& allowance);

  void select(KernelHandle kernel, const Sweep& sweep, const CaseTable& table,
              std::uint64_t first_rank) override;
  void start(std::uint32_t first, std::uint32_t count) override;
  void finish(RowDigests& digests) override;
  void start_storing(std::span<const std::uint32_t> rows) override;

  std::uint32_t max_rows() const override { return launcher_.max_rows(); }
  std::size_t max_rows_stored() const override { return launcher_.max_rows_stored(); }
  bool compares_units() const override { return true; }
  void add_findings(CheckResult& result) const override;

 private:
  std::vector<std::uint32_t> disputed_rows() const;
  Dispute dispute_over(std::uint32_t row) const;
  void read_back(std::span<Dispute> disputes, std::span<const RowOnUnit> rows);
  void settle(std::span<const Dispute> disputes, RowDigests& digests);
  void charge(std::uint32_t row, const Deviation& deviation, bool host_agrees);
  Example example_of(std::uint32_t row, const Deviation& deviation, bool host_agrees) const;
  void retest(FaultyUnit& faulty, RowOnUnit row, const Deviation& deviation);

  UnitLauncher& launcher_;
  SweepTools& tools_;
  std::uint64_t& allowance_;
  const Sweep* sweep_ = nullptr;
  const CaseTable* table_ = nullptr;
  std::uint64_t first_rank_ = 0;

  // Of the rows that were started last.
  std::uint32_t first_ = 0;
  bool storing_ = false;
  std::vector<RowDigests> by_unit_;
  std::map<std::uint32_t, unsigned> reference_units_;  // For the rows that were in dispute.

  std::uint64_t disputed_cases_ = 0;
  std::map<unsigned, FaultyUnit> faulty_;  // By id.
};

}  // namespace hipconform

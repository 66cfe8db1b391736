#pragma once

#include <span>

#include "runner/sweep/case_table.hpp"
#include "runner/sweep/row_digests.hpp"
#include "suites/harness/device/device.hpp"

namespace hipconform {

// Decides where on the device the rows of a grid run. Rows count from the start of the table's
// current page.
class RowLauncher {
 public:
  virtual ~RowLauncher() = default;

  // `first_rank` is that of the grid's first case.
  virtual void select(KernelHandle kernel, const Sweep& sweep, const CaseTable& table,
                      std::uint64_t first_rank) = 0;

  // Starts at most max_rows() rows. finish() gives their digests.
  virtual void start(std::uint32_t first, std::uint32_t count) = 0;
  virtual void finish(RowDigests& digests) = 0;
  // As start(), but for at most max_rows_stored() rows, whose results go to the SweepMemory.
  virtual void start_storing(std::span<const std::uint32_t> rows) = 0;

  virtual std::uint32_t max_rows() const = 0;
  virtual std::size_t max_rows_stored() const = 0;

  // Whether start() compares compute units. It must then come first even if all rows are stored.
  virtual bool compares_units() const = 0;
  // Adds what that comparison has found in this check.
  virtual void add_findings(CheckResult& result) const = 0;
};

}  // namespace hipconform

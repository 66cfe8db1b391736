#pragma once

#include "runner/sweep/row_launcher.hpp"
#include "runner/sweep/sweep_memory.hpp"

namespace hipconform {

// Runs each row once, wherever the device puts it.
class SweepLauncher final : public RowLauncher {
 public:
  // `threads_to_fill` is how many keep the whole device busy.
  SweepLauncher(SweepMemory& memory, std::uint32_t threads_to_fill)
      : memory_(memory), threads_to_fill_(threads_to_fill) {}

  void select(KernelHandle kernel, const Sweep& sweep, const CaseTable& table,
              std::uint64_t first_rank) override;
  void start(std::uint32_t first, std::uint32_t count) override;
  void finish(RowDigests& digests) override;
  void start_storing(std::span<const std::uint32_t> rows) override;

  std::uint32_t max_rows() const override { return CaseTable::page_rows; }
  std::size_t max_rows_stored() const override { return memory_.result_rows(); }
  bool compares_units() const override { return false; }
  void add_findings(CheckResult&) const override {}

 private:
  void launch(std::span<const std::uint32_t> row_words, bool storing);

  SweepMemory& memory_;
  const std::uint32_t threads_to_fill_;

  KernelHandle kernel_{};
  const CaseTable* table_ = nullptr;
  std::optional<SweepLayout> layout_;
  hc::SweepLaunch launch_{};
  std::uint32_t segments_ = 1;
};

}  // namespace hipconform

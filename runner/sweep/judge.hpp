#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "runner/sweep/case_table.hpp"
#include "runner/sweep/mismatch_class.hpp"

namespace hipconform {

// What the device gave for one row of the table's current page.
struct RowResults {
  std::uint32_t row;
  const std::byte* results;
  // The same row under each other slack of the emulator.
  std::vector<const std::byte*> under_other_slack;
};

// Whether a row is read back even if its digest is right, so that a pass has a worst error too.
bool is_measured_in_full(const Sweep& sweep, const CaseTable& table, std::uint32_t row);

// Whether the rule's fused value is right too.
bool may_fuse(const ValueRule& rule, Profile profile);

// Records which of those two values a device gave, in cases where they differ.
void note_fusion(CheckResult& result, const Sweep& sweep, bool fused, bool stepwise);

// Compares results with golden values one by one, and counts. One thread uses it, on rising rows.
class Judge {
 public:
  // `first_rank` is that of the grid's first case.
  Judge(const Sweep& sweep, const CaseTable& table, Profile profile, golden::SimdLevel level,
        std::uint64_t first_rank);

  // Whether any result differs from its golden value, even within a tolerance.
  bool compare(const RowResults& results);

  // Counts and evidence for all rows so far. `planned` and `compared` leave out what the profile
  // does.
  CheckResult findings() const;

 private:
  using Mask = PerCase<std::uint32_t>;

  // One lane's share of one tile.
  struct LaneTile {
    Cases cases;
    ResultWords expected;
    ResultWords actual;  // Canonical.
    ResultWords fused;   // If the rule has such a value.
    PerCase<ClassBit> classes;
  };

  bool compare_tile();
  void leave_out_cuda_cases();
  void load_actual(unsigned lane, const std::byte* results, ResultWords& actual) const;
  bool find_differences(const ResultWords& a, const ResultWords& b, Mask& differs) const;
  void compare_with_fused(LaneTile& tile);
  void apply_tolerance(LaneTile& tile);
  void find_certain();
  void refine_classes(LaneTile& tile);
  void count_lane(LaneTile& tile);
  void keep_example(std::size_t i, std::size_t class_index);
  void map_failures(const LaneTile& tile, std::uint32_t count);
  void note_error(double ulps, std::size_t i, ClassBit bit);
  std::uint64_t rank_in_order(std::size_t i) const;
  std::uint64_t rank_at(std::size_t i) const;
  Example example_at(std::size_t i, ClassBit bit) const;
  Bits value_at(const ResultWords& words, std::size_t i) const;

  const Sweep& sweep_;
  const ValueRule& rule_;
  const CaseTable& table_;
  const bool leaves_out_cuda_;
  const bool may_fuse_;
  const golden::SimdLevel level_;
  const std::uint64_t first_rank_;
  const unsigned result_bytes_;

  // The tile in hand.
  const RowResults* row_ = nullptr;
  std::size_t tile_ = 0;
  std::array<LaneTile, 2> lanes_;
  Mask judged_;   // All ones for a case that counts.
  Mask certain_;  // Not zero for a case that is wrong under every slack.

  CheckResult findings_;
  bool saw_fused_ = false;
  bool saw_stepwise_ = false;
  std::array<std::uint64_t, mismatch_class_names.size()> class_counts_{};
  // By class: the rank from which an example can no longer be among those kept.
  std::array<std::uint64_t, mismatch_class_names.size()> example_bars_;
  std::array<std::uint64_t, FailureMap::side * FailureMap::side> cells_{};
};

}  // namespace hipconform

#pragma once

#include "runner/screen/compute_units.hpp"
#include "runner/sweep/row_digests.hpp"
#include "runner/sweep/sweep_memory.hpp"

namespace hipconform {

// A row of the table's current page, on one compute unit.
struct RowOnUnit {
  std::uint32_t row;
  unsigned unit;  // An index into ComputeUnits::ids.
};

// Runs rows on chosen compute units, with the kernel of screen.hip, and makes sure from the
// device's own record that they ran there. Within a round, a row always has the same lane, SIMD and
// neighbours.
class UnitLauncher {
 public:
  UnitLauncher(Device& device, const Platform& platform, SweepMemory& memory, ComputeUnits units);

  const ComputeUnits& units() const { return units_; }
  void set_round(std::uint64_t round) { round_ = round; }
  unsigned lane_of(std::uint32_t row) const;
  unsigned simd_of(std::uint32_t row) const;

  void select(KernelHandle kernel, const Sweep& sweep, const CaseTable& table);
  std::uint32_t max_rows() const;
  std::size_t max_rows_stored() const;

  // The rows of all later calls must be among these.
  void start_on_every_unit(std::uint32_t first, std::uint32_t count);
  // Gives the digests of each unit.
  void finish_on_every_unit(std::vector<RowDigests>& digests, ThreadPool& pool);

  // With `storing`, the results of rows[k] become row k of the SweepMemory's results. Otherwise a
  // row may be named several times, and then runs that often.
  void start_on(std::span<const RowOnUnit> rows, bool storing);
  void finish_on(RowDigests& digests);

 private:
  struct PlacedTile {
    std::uint32_t tile;
    std::uint32_t simd;
  };

  PlacedTile tile_of(RowOnUnit row) const;
  void start_tasks();
  void launch_unfinished_tasks(unsigned attempt);
  std::span<const std::uint64_t> finish_tasks();
  std::size_t digest_at(std::size_t task, unsigned word, std::uint32_t row) const;

  Device& device_;
  SweepMemory& memory_;
  const ComputeUnits units_;
  const unsigned lanes_;
  const std::uint32_t blocks_;
  std::uint64_t round_ = 0;

  KernelHandle kernel_{};
  const CaseTable* table_ = nullptr;
  unsigned digest_words_ = 0;
  std::uint32_t first_ = 0;
  std::uint32_t count_ = 0;

  // Of the launch that is under way.
  std::vector<PlacedTile> tasks_;  // By task number.
  std::vector<std::uint32_t> unfinished_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>>
      asked_;  // Each row of start_on(), and its task.
  bool storing_ = false;

  std::optional<Buffer<hc::TaskQueue>> queues_;
  std::optional<Buffer<hc::Task>> queued_tasks_;
  std::optional<Buffer<std::uint32_t>> result_rows_;
  std::optional<Buffer<std::uint32_t>> ran_in_;
};

}  // namespace hipconform

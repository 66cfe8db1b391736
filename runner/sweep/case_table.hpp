#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/thread_pool.hpp"
#include "reports/model/report.hpp"
#include "suites/harness/sweep/layout.hpp"

namespace hipconform {

// How the lanes of a sweep share out a grid.
enum class Pairing {
  one_lane,
  // Each further lane takes the same rows and columns in orders of its own, and never the first
  // lane's case.
  shuffled,
  // Two lanes of one 16-bit operand: columns give the low lane and rows the high, so all 2^32 pairs
  // occur.
  every_pair,
};

Pairing pairing_of(const Sweep& sweep, Depth depth);

// The columns that one lane meets, in tiles of cases_per_tile, the last padded with weightless
// zeros.
struct LaneColumns {
  std::vector<std::vector<PerCase<std::uint32_t>>> words;  // By word, then by tile.
  std::vector<PerCase<std::uint32_t>> weights;
  std::uint32_t count = 0;
  std::bitset<8> zero_words;

  std::size_t tiles() const { return weights.size(); }
  // Without padding.
  std::size_t cases_in(std::size_t tile) const;
  Cases cases(numeric::SimdLevel level, const Words& row, std::size_t tile) const;
};

// A grid as the device and the host both need it. Rows come a page at a time, so that memory does
// not grow with the size of a domain.
class CaseTable {
 public:
  static constexpr std::uint32_t page_rows = 1 << 18;

  // `name` tells this grid's cases and weights from all others.
  CaseTable(std::string name, const Sweep& sweep, Pairing pairing, Grid grid, std::uint64_t seed);

  const std::string& name() const { return name_; }
  const Grid& grid() const { return grid_; }
  Pairing pairing() const { return pairing_; }
  const LaneColumns& columns(unsigned lane) const { return lanes_.at(lane); }
  const std::vector<std::uint32_t>& device_columns() const { return device_columns_; }

  // Below, a row counts from the start of the current page.
  void turn_to_page(std::uint64_t page, ThreadPool& pool);
  std::uint64_t page() const { return page_; }
  std::uint32_t rows_in_page() const { return static_cast<std::uint32_t>(rows_.size()); }
  std::span<const std::uint32_t> device_rows(std::uint32_t first, std::uint32_t count) const {
    return std::span(device_rows_)
        .subspan(first * layout_.operand_words, count * layout_.operand_words);
  }
  // Empty unless the grid has a row key.
  const std::vector<std::uint32_t>& row_keys() const { return row_keys_; }

  // Which of the grid's own rows a lane meets in device row `row`.
  std::uint32_t source_row(unsigned lane, std::uint32_t row) const {
    if (lane == 0) return pairing_ == Pairing::every_pair ? 0 : row;
    return pairing_ == Pairing::shuffled ? shuffled_rows_[lane - 1][row] : row;
  }
  // Where a case stands among all of the grid's.
  std::uint64_t case_number(std::uint32_t row, std::size_t column) const {
    return (page_ * page_rows + row) * columns(0).count + column;
  }
  // What the device computes from, in all lanes.
  PackedValues operands(std::uint32_t row, std::size_t column) const;
  const Words& row_words(std::uint32_t source) const { return rows_[source]; }

 private:
  std::string name_;
  std::vector<ValueType> types_;
  SweepLayout layout_;
  Pairing pairing_;
  Grid grid_;
  std::uint64_t seed_;
  std::vector<LaneColumns> lanes_;
  std::vector<std::uint32_t> device_columns_;

  std::uint64_t page_ = 0;
  std::vector<Words> rows_;
  std::vector<std::uint32_t> row_keys_;
  std::vector<std::vector<std::uint32_t>> shuffled_rows_;  // For each lane after the first.
  std::vector<std::uint32_t> device_rows_;
};

// The grids that the device runs for a sweep.
Domain domain_of(const Sweep& sweep, const RunSettings& settings);

}  // namespace hipconform

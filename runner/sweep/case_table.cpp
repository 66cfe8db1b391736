#include "runner/sweep/case_table.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace hipconform {
namespace {

// Sattolo's shuffle: one cycle, so nothing stays in place.
std::vector<std::uint32_t> derangement(std::size_t count, Random& random) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = count; i > 1; --i) std::swap(order[i - 1], order[random() % (i - 1)]);
  return order;
}

// Odd, so that none is zero and a single wrong value always changes a digest.
std::uint32_t draw_weight(Random& random) { return static_cast<std::uint32_t>(random()) | 1; }

// Takes the words and the weight of each column from `column_at`.
template <class ColumnAt>
LaneColumns in_tiles(std::size_t count, unsigned words, ColumnAt column_at) {
  const std::size_t tiles = (count + cases_per_tile - 1) / cases_per_tile;
  LaneColumns lane{.weights = std::vector<PerCase<std::uint32_t>>(tiles),
                   .count = static_cast<std::uint32_t>(count)};
  lane.words.assign(words, lane.weights);
  Words any_set{};
  for (std::size_t c = 0; c < count; ++c) {
    const auto [column, weight] = column_at(c);
    lane.weights[c / cases_per_tile][c % cases_per_tile] = weight;
    for (unsigned w = 0; w < words; ++w) {
      lane.words[w][c / cases_per_tile][c % cases_per_tile] = column[w];
      any_set[w] |= column[w];
    }
  }
  for (unsigned w = 0; w < words; ++w) lane.zero_words[w] = any_set[w] == 0;
  return lane;
}

}  // namespace

Pairing pairing_of(const Sweep& sweep, Depth depth) {
  if (sweep.lanes == 1) return Pairing::one_lane;
  const std::vector<ValueType>& operands = sweep.lane_operands();
  const bool fits = sweep.lanes == 2 && operands.size() == 1 && operands[0].bits() == 16;
  return fits && depth != Depth::quick ? Pairing::every_pair : Pairing::shuffled;
}

Domain domain_of(const Sweep& sweep, const RunSettings& settings) {
  if (pairing_of(sweep, settings.depth) == Pairing::every_pair) {
    return {{cross(in_operand(0, counting(65536)), in_operand(0, counting(65536)))}, true};
  }
  return sweep.inputs.make(settings.depth, settings.seed);
}

std::size_t LaneColumns::cases_in(std::size_t tile) const {
  return std::min(cases_per_tile, count - tile * cases_per_tile);
}

Cases LaneColumns::cases(numeric::SimdLevel level, const Words& row, std::size_t tile) const {
  const std::size_t vectors = (cases_in(tile) + numeric::simd_width - 1) / numeric::simd_width;
  Cases run{.level = level, .count = vectors * numeric::simd_width, .row = row, .columns = {}};
  for (std::size_t w = 0; w < words.size(); ++w) run.columns[w] = words[w][tile].data();
  run.zero_columns = zero_words;
  return run;
}

CaseTable::CaseTable(std::string name, const Sweep& sweep, Pairing pairing, Grid grid,
                     std::uint64_t seed)
    : name_(std::move(name)),
      types_(sweep.lane_operands()),
      layout_(sweep),
      pairing_(pairing),
      grid_(std::move(grid)),
      seed_(seed) {
  if (grid_.cases() == 0 || grid_.columns.size() > Grid::max_columns) {
    throw std::logic_error("the grid " + name_ + " is empty or has too many columns");
  }
  const std::size_t count = grid_.columns.size();
  Random random(~seed);
  std::vector<std::uint32_t> weights(count);
  for (std::uint32_t& weight : weights) weight = draw_weight(random);

  device_columns_.resize(count * layout_.column_size);
  for (unsigned lane = 0; lane < sweep.lanes; ++lane) {
    const bool shuffled = lane > 0 && pairing == Pairing::shuffled;
    const bool from_rows = lane > 0 && pairing == Pairing::every_pair;
    const auto order = shuffled ? derangement(count, random) : std::vector<std::uint32_t>();
    lanes_.push_back(in_tiles(count, word_count(types_), [&](std::size_t c) {
      // Each weight follows its column, so that the lane's digest is that of a row of one lane.
      const std::size_t source = shuffled ? order[c] : c;
      const Words words = from_rows ? Words{} : to_words(types_, grid_.columns[source]);
      layout_.pack_column(lane, words, weights[source],
                          {&device_columns_[c * layout_.column_size], layout_.column_size});
      return std::pair(words, weights[source]);
    }));
  }
}

PackedValues CaseTable::operands(std::uint32_t row, std::size_t column) const {
  PackedValues words(layout_.operand_words);
  for (std::size_t w = 0; w < words.size(); ++w) {
    words[w] =
        device_rows_[row * words.size() + w] ^ device_columns_[column * layout_.column_size + w];
  }
  return words;
}

void CaseTable::turn_to_page(std::uint64_t page, ThreadPool& pool) {
  if (page == page_ && !rows_.empty()) return;
  page_ = page;
  const std::uint64_t first = page * page_rows;
  const std::size_t count = std::min<std::uint64_t>(page_rows, grid_.rows - first);
  rows_.resize(count);
  row_keys_.resize(grid_.row_key ? count : 0);
  const unsigned words = layout_.operand_words;
  device_rows_.resize(count * words);
  if (pairing_ == Pairing::shuffled &&
      (shuffled_rows_.empty() || shuffled_rows_[0].size() != count)) {
    shuffled_rows_.clear();
    for (unsigned lane = 1; lane < lanes_.size(); ++lane) {
      Random random(seed_ + lane);
      shuffled_rows_.push_back(derangement(count, random));
    }
  }

  constexpr std::size_t grain = 4096;
  pool.for_ranges(count, grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      const Operands operands = grid_.row(first + row);
      rows_[row] = to_words(types_, operands);
      if (grid_.row_key) row_keys_[row] = grid_.row_key(operands);
      for (unsigned w = 0; w < words && pairing_ == Pairing::one_lane; ++w)
        device_rows_[row * words + w] = rows_[row][w];
    }
  });
  if (pairing_ == Pairing::one_lane) return;
  // A further lane may take any row of the page, so this must wait until all are made.
  pool.for_ranges(count, grain, [&](std::size_t begin, std::size_t end) {
    std::fill_n(&device_rows_[begin * words], (end - begin) * words, 0);
    for (auto row = static_cast<std::uint32_t>(begin); row < end; ++row) {
      for (unsigned lane = 0; lane < lanes_.size(); ++lane) {
        layout_.pack(lane, rows_[source_row(lane, row)], {&device_rows_[row * words], words});
      }
    }
  });
}

}  // namespace hipconform

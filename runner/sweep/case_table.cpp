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

struct Column {
  Words words;
  std::uint32_t weight;
};

void add_half_shortcuts(LaneColumns& lane, const std::vector<ValueType>& types) {
  for (unsigned w = 0; w < types.size() && types[w].is_floating() && types[w].bits() == 16; ++w) {
    lane.constant[w] = std::ranges::all_of(
        lane.words[w], [](const auto& tile) { return tile == PerCase<std::uint32_t>{}; });
    lane.half_columns.at(w).resize(lane.tiles());
    for (std::size_t tile = 0; tile < lane.tiles(); ++tile) {
      golden::widen_halves(golden::host_simd_level(), lane.words[w][tile].data(), 0, 0,
                           lane.half_columns.at(w)[tile].data(), Cases::most);
    }
  }
}

LaneColumns in_tiles(const std::vector<Column>& columns, const std::vector<ValueType>& types) {
  const unsigned words = word_count(types);
  const std::size_t tiles = (columns.size() + Cases::most - 1) / Cases::most;
  LaneColumns lane{.weights = std::vector<PerCase<std::uint32_t>>(tiles),
                   .count = static_cast<std::uint32_t>(columns.size())};
  lane.words.assign(words, lane.weights);
  for (std::size_t c = 0; c < columns.size(); ++c) {
    lane.weights[c / Cases::most][c % Cases::most] = columns[c].weight;
    for (unsigned w = 0; w < words; ++w) {
      lane.words[w][c / Cases::most][c % Cases::most] = columns[c].words[w];
    }
  }
  add_half_shortcuts(lane, types);
  return lane;
}

}  // namespace

Pairing pairing_of(const Sweep& sweep, Depth depth) {
  if (sweep.lanes == 1) return Pairing::one_lane;
  const std::vector<ValueType>& operands = sweep.rule.signature.operands;
  const bool fits = operands.size() == 1 && operands[0].bits() == 16;
  return fits && depth != Depth::quick ? Pairing::every_pair : Pairing::shuffled;
}

Domain domain_of(const Sweep& sweep, const RunSettings& settings) {
  if (pairing_of(sweep, settings.depth) == Pairing::every_pair) {
    return {{cross(in_operand(0, counting(65536)), in_operand(0, counting(65536)))}, true};
  }
  return sweep.inputs.make(settings.depth, settings.seed);
}

std::size_t LaneColumns::cases_in(std::size_t tile) const {
  return std::min(Cases::most, count - tile * Cases::most);
}

Cases LaneColumns::cases(golden::SimdLevel level, const Words& row, std::size_t tile) const {
  const std::size_t vectors = (cases_in(tile) + golden::simd_width - 1) / golden::simd_width;
  Cases run{.level = level, .count = vectors * golden::simd_width, .row = row, .columns = {}};
  for (std::size_t w = 0; w < words.size(); ++w) run.columns[w] = words[w][tile].data();
  run.constant = constant;
  for (std::size_t w = 0; w < half_columns.size() && !half_columns[w].empty(); ++w) {
    run.half_columns[w] = half_columns[w][tile].data();
  }
  return run;
}

CaseTable::CaseTable(std::string name, const Sweep& sweep, Pairing pairing, Grid grid,
                     std::uint64_t seed)
    : name_(std::move(name)),
      sweep_(sweep),
      layout_(sweep),
      pairing_(pairing),
      grid_(std::move(grid)),
      seed_(seed) {
  if (grid_.cases() == 0 || grid_.columns.size() > Grid::most_columns) {
    throw std::logic_error("the grid " + name_ + " is empty or has too many columns");
  }
  const std::vector<ValueType>& types = sweep.rule.signature.operands;
  Random random(~seed);
  std::vector<Column> low;
  low.reserve(grid_.columns.size());
  for (const Operands& column : grid_.columns) {
    low.push_back({to_words(types, column), draw_weight(random)});
  }
  // In a shuffled lane each weight follows its column, so the lane's digest is a scalar row's.
  std::vector<Column> high = sweep.lanes == 2 ? low : std::vector<Column>();
  if (pairing == Pairing::shuffled) {
    std::ranges::transform(derangement(low.size(), random), high.begin(),
                           [&](std::uint32_t c) { return low[c]; });
  } else if (pairing == Pairing::every_pair) {
    for (Column& column : high) column.words = {};
  }

  lanes_.push_back(in_tiles(low, types));
  if (sweep.lanes == 2) lanes_.push_back(in_tiles(high, types));
  device_columns_.resize(low.size() * layout_.column_size);
  for (std::size_t c = 0; c < low.size(); ++c) {
    const Column& other = high.empty() ? low[c] : high[c];
    std::uint32_t* entry = &device_columns_[c * layout_.column_size];
    entry = std::copy_n(pack_lanes(sweep, low[c].words, other.words).begin(), layout_.words, entry);
    entry[0] = low[c].weight;
    if (layout_.planes == 2) entry[1] = other.weight;
  }
}

void CaseTable::turn_to_page(std::uint64_t page, ThreadPool& pool) {
  if (page == page_ && !rows_.empty()) return;
  page_ = page;
  const std::uint64_t first = page * page_rows;
  const std::size_t count = std::min<std::uint64_t>(page_rows, grid_.rows - first);
  rows_.resize(count);
  row_keys_.resize(grid_.row_key ? count : 0);
  device_rows_.resize(count * layout_.words);
  if (pairing_ == Pairing::shuffled && high_lane_rows_.size() != count) {
    Random random(seed_ + 1);
    high_lane_rows_ = derangement(count, random);
  }

  constexpr std::size_t grain = 4096;
  const auto pack = [this](std::size_t begin, std::size_t end) {
    for (auto row = static_cast<std::uint32_t>(begin); row < end; ++row) {
      const Words packed = pack_lanes(sweep_, rows_[source_row(0, row)], rows_[source_row(1, row)]);
      for (unsigned w = 0; w < layout_.words; ++w)
        device_rows_[row * layout_.words + w] = packed[w];
    }
  };
  pool.for_ranges(count, grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      const Operands operands = grid_.row(first + row);
      rows_[row] = to_words(sweep_.rule.signature.operands, operands);
      if (grid_.row_key) row_keys_[row] = grid_.row_key(operands);
    }
    if (pairing_ == Pairing::one_lane) pack(begin, end);
  });
  if (pairing_ != Pairing::one_lane) pool.for_ranges(count, grain, pack);
}

}  // namespace hipconform

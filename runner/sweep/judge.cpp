#include "runner/sweep/judge.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "reports/model/conclude.hpp"
#include "reports/model/text.hpp"

namespace hipconform {
namespace {

using golden::generate;
using golden::vectorised;

// Added to the rank of a miss that slack explains, so that certain ones are shown first.
constexpr std::uint64_t uncertain_rank = std::uint64_t{1} << 52;
constexpr std::size_t accuracy_buckets = 4;

template <class T>
T load(const std::byte* array, std::size_t i) {
  T value;
  std::memcpy(&value, array + i * sizeof(T), sizeof(T));
  return value;
}

template <class Term>
std::uint32_t sum_of(const Cases& cases, Term term) {
  return vectorised(cases.level, [term, count = cases.count] {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += term(i);
    return sum;
  });
}

template <class Term>
std::uint32_t union_of(const Cases& cases, Term term) {
  return vectorised(cases.level, [term, count = cases.count] {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < count; ++i) bits |= term(i);
    return bits;
  });
}

// Where five bits of an operand lie, `skipped` bits below its top.
struct MapAxis {
  MapAxis(const Signature& signature, std::size_t operand, unsigned skipped) {
    const ValueType& type = signature.operands[operand];
    for (std::size_t k = 0; k <= operand; ++k) word += signature.operands[k].words();
    --word;
    shift = std::max(std::min(type.bits(), 32U), 5 + skipped) - 5 - skipped;
  }
  std::uint32_t of(const Cases& cases, std::size_t i) const {
    return cases.word(word, i) >> shift & (FailureMap::side - 1);
  }

  unsigned word = 0;
  unsigned shift;
};

}  // namespace

bool is_measured_in_full(const Sweep& sweep, const CaseTable& table, std::uint32_t row) {
  return sweep.rule.tolerance && table.page() == 0 &&
         std::uint64_t{row} * table.columns(0).count < 65536;
}

bool may_fuse(const ValueRule& rule, Profile profile) {
  return rule.fused && (rule.fusion == Fusion::permitted ||
                        (rule.fusion == Fusion::forbidden_by_cuda && profile == Profile::hip));
}

void note_fusion(CheckResult& result, const Sweep& sweep, bool fused, bool stepwise) {
  if (fused) accumulate(result, {.notes = {sweep.expression + " gave the fused value"}});
  if (stepwise) accumulate(result, {.notes = {sweep.expression + " rounded each step"}});
}

Judge::Judge(const Sweep& sweep, const CaseTable& table, Profile profile, golden::SimdLevel level,
             std::uint64_t first_rank)
    : sweep_(sweep),
      rule_(sweep.rule),
      table_(table),
      leaves_out_cuda_(profile == Profile::hip && sweep.rule.rests_on_cuda),
      may_fuse_(may_fuse(sweep.rule, profile)),
      level_(level),
      first_rank_(first_rank),
      result_bytes_(SweepLayout(sweep).result_bytes) {
  example_bars_.fill(std::numeric_limits<std::uint64_t>::max());
  if (rule_.tolerance) {
    findings_.accuracy = Accuracy{rule_.bound_ulps, std::vector<std::uint64_t>(accuracy_buckets)};
  }
}

bool Judge::compare(const RowResults& results) {
  const golden::DefaultFloatMode mode;
  row_ = &results;
  bool any_differs = false;
  for (tile_ = 0; tile_ < table_.columns(0).tiles(); ++tile_) any_differs |= compare_tile();
  return any_differs;
}

bool Judge::compare_tile() {
  const auto count = static_cast<std::uint32_t>(table_.columns(0).cases_in(tile_));
  for (unsigned lane = 0; lane < sweep_.lanes; ++lane) {
    const Words& row = table_.row_words(table_.source_row(lane, row_->row));
    lanes_[lane].cases = table_.columns(lane).cases(level_, row, tile_);
  }
  const std::size_t padded = lanes_[0].cases.count;
  generate(level_, judged_.data(), count, [](std::size_t) { return ~0U; });
  std::fill(judged_.begin() + count, judged_.begin() + static_cast<std::ptrdiff_t>(padded), 0);
  findings_.compared += count;
  if (leaves_out_cuda_) leave_out_cuda_cases();

  bool any_differs = false;
  for (unsigned lane = 0; lane < sweep_.lanes; ++lane) {
    LaneTile& tile = lanes_[lane];
    evaluate(rule_, tile.cases, tile.expected);
    load_actual(lane, row_->results, tile.actual);
    any_differs |= find_differences(tile.expected, tile.actual, tile.classes);
    if (rule_.fused) evaluate(*rule_.fused, tile.cases, tile.fused);
    if (may_fuse_) compare_with_fused(tile);
  }
  if (rule_.tolerance) {
    for (unsigned lane = 0; lane < sweep_.lanes; ++lane) apply_tolerance(lanes_[lane]);
  }
  if (!any_differs) return false;

  if (!row_->under_other_slack.empty()) find_certain();
  if (sweep_.lanes == 2) {
    // A case counts once, in the class of its first wrong lane.
    generate(level_, lanes_[1].classes.data(), padded, [this](std::size_t i) {
      return lanes_[0].classes[i] != 0 ? 0 : +lanes_[1].classes[i];
    });
  }
  for (unsigned lane = 0; lane < sweep_.lanes; ++lane) count_lane(lanes_[lane]);
  return true;
}

void Judge::leave_out_cuda_cases() {
  for (unsigned lane = 0; lane < sweep_.lanes; ++lane) {
    const Cases& cases = lanes_[lane].cases;
    for (std::size_t i = 0; i < cases.count; ++i) {
      if (judged_[i] != 0 && rule_.rests_on_cuda(operands_of(rule_, cases, i))) {
        judged_[i] = 0;
        --findings_.compared;
      }
    }
  }
}

void Judge::load_actual(unsigned lane, const std::byte* results, ResultWords& actual) const {
  const std::byte* from = results + tile_ * Cases::most * result_bytes_;
  const ValueType& type = rule_.signature.result;
  const std::size_t count = lanes_[0].cases.count;
  // Results come from main memory, where the processor's own prefetch stops at each page.
  for (std::size_t line = 0; line < count * result_bytes_; line += 64) {
    __builtin_prefetch(from + Cases::most * result_bytes_ + line, 0, 2);
  }
  if (result_bytes_ == 2) {
    generate(level_, actual[0].data(), count, [=](auto i) { return load<std::uint16_t>(from, i); });
  } else if (result_bytes_ == 4) {
    const std::uint32_t mask = sweep_.lanes == 2 ? 0xffff : ~0U;
    generate(level_, actual[0].data(), count,
             [=](auto i) { return load<std::uint32_t>(from, i) >> 16 * lane & mask; });
  } else {
    for (unsigned w = 0; w < type.words(); ++w) {
      generate(level_, actual[w].data(), count,
               [=](auto i) { return load<std::uint64_t>(from, i) >> 32 * (lane + w); });
    }
  }
  if (rule_.freedom == Freedom::none) return;

  if (type.lanes == 2 || type.words() == 2) {
    for (std::size_t i = 0; i < count; ++i) {
      const Bits bits = canonical(rule_, value_at(actual, i));
      actual[0][i] = static_cast<std::uint32_t>(bits);
      actual[1][i] = static_cast<std::uint32_t>(bits >> 32);
    }
    return;
  }
  // As canonical(): the magnitudes from `lowest` to `lowest + span` all become `stand_in`.
  const golden::FloatFormat format = type.float_format();
  const bool nans = rule_.freedom == Freedom::any_nan;
  const auto mask = static_cast<std::uint32_t>(format.sign() - 1);
  const auto lowest = static_cast<std::uint32_t>(nans ? format.infinity() + 1 : 0);
  const std::uint32_t span = nans ? mask - lowest : 0;
  const auto stand_in = static_cast<std::uint32_t>(nans ? format.nan() : 0);
  std::uint32_t* values = actual[0].data();
  generate(level_, values, count, [=](std::size_t i) {
    const std::uint32_t value = values[i];
    return (value & mask) - lowest <= span ? stand_in : value;
  });
}

bool Judge::find_differences(const ResultWords& a, const ResultWords& b, Mask& differs) const {
  const Cases& cases = lanes_[0].cases;
  const std::size_t top = rule_.signature.result.words() - 1;
  generate(level_, differs.data(), cases.count, [&, top](std::size_t i) {
    return ((a[0][i] ^ b[0][i]) | (a[top][i] ^ b[top][i])) & judged_[i];
  });
  return union_of(cases, [&](std::size_t i) { return differs[i]; }) != 0;
}

// Accepts the fused value too, and sees which of the two the device gave.
void Judge::compare_with_fused(LaneTile& tile) {
  Mask not_fused;
  find_differences(tile.fused, tile.actual, not_fused);
  Mask& not_stepwise = tile.classes;
  const auto only = [&tile](const Mask& matched, const Mask& missed) {
    return union_of(tile.cases, [&](std::size_t i) { return matched[i] == 0 ? +missed[i] : 0; }) !=
           0;
  };
  saw_fused_ |= only(not_fused, not_stepwise);
  saw_stepwise_ |= only(not_stepwise, not_fused);
  generate(level_, tile.classes.data(), tile.cases.count,
           [&](std::size_t i) { return not_stepwise[i] != 0 ? +not_fused[i] : 0; });
}

void Judge::apply_tolerance(LaneTile& tile) {
  const bool all = is_measured_in_full(sweep_, table_, row_->row);
  for (std::size_t i = 0; i < tile.cases.count; ++i) {
    const bool differs = tile.classes[i] != 0;
    if (judged_[i] == 0 || !(differs || all)) continue;
    const Bits actual = value_at(tile.actual, i);
    const Measured measured = rule_.tolerance(operands_of(rule_, tile.cases, i), actual);
    note_error(measured.ulps, i, 0);
    if (!differs) continue;
    const Bits steps = steps_between(rule_.signature.result, value_at(tile.expected, i), actual);
    ++findings_.accuracy->results_off_by[std::clamp<Bits>(steps, 1, accuracy_buckets) - 1];
    if (measured.accepted) tile.classes[i] = 0;
  }
}

void Judge::find_certain() {
  const std::size_t count = lanes_[0].cases.count;
  std::fill_n(certain_.begin(), count, 0);
  for (unsigned lane = 0; lane < sweep_.lanes; ++lane) {
    const LaneTile& tile = lanes_[lane];
    Mask always_wrong = tile.classes;
    for (const std::byte* results : row_->under_other_slack) {
      ResultWords actual;
      load_actual(lane, results, actual);
      for (std::size_t i = 0; i < count; ++i) {
        if (always_wrong[i] == 0) continue;
        const Bits value = value_at(actual, i);
        if (value == value_at(tile.expected, i) ||
            (may_fuse_ && value == value_at(tile.fused, i)) ||
            (rule_.tolerance &&
             rule_.tolerance(operands_of(rule_, tile.cases, i), value).accepted)) {
          always_wrong[i] = 0;
        }
      }
    }
    for (std::size_t i = 0; i < count; ++i) certain_[i] |= always_wrong[i];
  }
}

void Judge::refine_classes(LaneTile& tile) {
  for (std::size_t i = 0; i < tile.cases.count; ++i) {
    if (tile.classes[i] < mismatch::subnormal) continue;
    const RefinedClass refined =
        refine_class(rule_, tile.classes[i], operands_of(rule_, tile.cases, i),
                     value_at(tile.expected, i), value_at(tile.actual, i));
    tile.classes[i] = refined.bit;
    if (refined.steps && !rule_.tolerance) note_error(*refined.steps, i, refined.bit);
  }
}

void Judge::count_lane(LaneTile& tile) {
  classify_by_bits(rule_, tile.cases, tile.expected, tile.actual, tile.classes);
  if (rule_.fused) {
    Mask not_fused;
    find_differences(tile.fused, tile.actual, not_fused);
    generate(level_, tile.classes.data(), tile.cases.count, [&](std::size_t i) {
      const ClassBit by_bits = tile.classes[i];
      return not_fused[i] == 0 ? std::min(by_bits, +mismatch::fused_value) : by_bits;
    });
  }
  const auto class_at = [&tile](std::size_t i) { return tile.classes[i]; };
  ClassBit present = union_of(tile.cases, class_at);
  if (present == 0) return;
  if (present >= mismatch::subnormal && rule_.signature.result.kind != ValueType::Kind::boolean) {
    refine_classes(tile);
    present = union_of(tile.cases, class_at);
  }

  const bool has_slack = !row_->under_other_slack.empty();
  std::uint32_t total = 0;
  for (std::size_t k = 0; k < class_counts_.size(); ++k) {
    const ClassBit bit = 1U << k;
    if ((present & bit) == 0) continue;
    const std::uint32_t count =
        sum_of(tile.cases, [=](std::size_t i) { return class_at(i) >> k & 1; });
    class_counts_[k] += count;
    total += count;
    for (std::size_t i = 0; i < tile.cases.count && rank_in_order(i) < example_bars_[k]; ++i) {
      if (class_at(i) == bit && rank_at(i) < example_bars_[k]) keep_example(i, k);
    }
  }
  findings_.mismatches += total;
  if (has_slack) {
    findings_.within_slack +=
        sum_of(tile.cases, [&](std::size_t i) { return class_at(i) != 0 && certain_[i] == 0; });
  }
  map_failures(tile, total);
}

void Judge::keep_example(std::size_t i, std::size_t class_index) {
  Example example = example_at(i, 1U << class_index);
  example.rank = rank_at(i);
  offer_example(findings_, std::move(example));
  std::size_t kept = 0;
  for (const Example& other : findings_.examples) {
    if (other.mismatch_class == mismatch_class_names[class_index] && ++kept == examples_per_class) {
      example_bars_[class_index] = other.rank;
    }
  }
}

void Judge::map_failures(const LaneTile& tile, std::uint32_t count) {
  const bool single = rule_.signature.operands.size() == 1;
  const auto cell_at =
      [cases = tile.cases, y = MapAxis(rule_.signature, 0, 0),
       x = MapAxis(rule_.signature, single ? 0 : 1, single ? 5 : 0)](std::size_t i) {
        return y.of(cases, i) * FailureMap::side + x.of(cases, i);
      };
  const std::uint32_t first = cell_at(0);
  if (union_of(tile.cases, [=](std::size_t i) { return cell_at(i) ^ first; }) == 0) {
    cells_[first] += count;
    return;
  }
  for (std::size_t i = 0; i < tile.cases.count; ++i) {
    if (tile.classes[i] != 0) ++cells_[cell_at(i)];
  }
}

void Judge::note_error(double ulps, std::size_t i, ClassBit bit) {
  std::optional<WorstError>& worst = findings_.worst_error;
  if (!std::isfinite(ulps)) return;
  if (!worst || ulps > worst->ulps ||
      (ulps == worst->ulps && rank_in_order(i) < worst->example.rank)) {
    worst = WorstError{ulps, example_at(i, bit)};
  }
}

std::uint64_t Judge::rank_in_order(std::size_t i) const {
  const std::uint64_t row = table_.page() * CaseTable::page_rows + row_->row;
  return first_rank_ + row * table_.columns(0).count + tile_ * Cases::most + i;
}

std::uint64_t Judge::rank_at(std::size_t i) const {
  const bool uncertain = !row_->under_other_slack.empty() && certain_[i] == 0;
  return rank_in_order(i) + (uncertain ? uncertain_rank : 0);
}

Example Judge::example_at(std::size_t i, ClassBit bit) const {
  std::array<Words, 2> words{};
  for (unsigned lane = 0; lane < sweep_.lanes; ++lane) {
    words.at(lane) = to_words(rule_.signature.operands, operands_of(rule_, lanes_[lane].cases, i));
  }
  const Signature& signature = sweep_.signature;
  const Operands operands = from_words(signature.operands, pack_lanes(sweep_, words[0], words[1]));
  const Bits expected = golden_value(sweep_, operands);
  Bits actual = 0;
  std::memcpy(&actual, row_->results + (tile_ * Cases::most + i) * result_bytes_, result_bytes_);

  Example example{.expected = hex_bits(expected, signature.result.bits()),
                  .actual = hex_bits(actual, signature.result.bits()),
                  .rank = rank_in_order(i)};
  for (std::size_t k = 0; k < signature.operands.size(); ++k) {
    example.inputs.push_back(hex_bits(operands.at(k), signature.operands[k].bits()));
  }
  if (bit != 0) example.mismatch_class = mismatch_class_names.at(std::countr_zero(bit));
  std::string seen = show_value(signature.result, actual);
  std::string right = show_value(signature.result, expected);
  if (seen == right && bit != 0) {  // NaNs that differ in their bits
    seen += " " + example.actual;
    right += " " + example.expected;
  }
  example.text = show_case(sweep_, operands) + " = " + seen;
  if (seen != right) example.text += ", expected " + right;
  return example;
}

Bits Judge::value_at(const ResultWords& words, std::size_t i) const {
  return words[0][i] | (rule_.signature.result.words() == 2 ? Bits{words[1][i]} << 32 : 0);
}

CheckResult Judge::findings() const {
  CheckResult findings = findings_;
  findings.planned = findings.compared;
  note_fusion(findings, sweep_, saw_fused_, saw_stepwise_);
  for (std::size_t k = 0; k < class_counts_.size(); ++k) {
    if (class_counts_[k] != 0) findings.classes.emplace(mismatch_class_names[k], class_counts_[k]);
  }
  if (findings.mismatches == 0) return findings;
  const bool single = rule_.signature.operands.size() == 1;
  findings.failure_map =
      FailureMap{"a, first 5 bits", single ? "a, next 5 bits" : "b, first 5 bits", {}};
  for (unsigned cell = 0; cell < cells_.size(); ++cell) {
    if (cells_[cell] != 0) findings.failure_map->cells.emplace(cell, cells_[cell]);
  }
  return findings;
}

}  // namespace hipconform

#include "runner/sweep/row_accuracy.hpp"

#include <algorithm>
#include <cstring>

#include "reports/model/accuracy.hpp"
#include "reports/model/conclude.hpp"
#include "runner/sweep/evidence.hpp"

namespace hipconform {
namespace {

std::string name_of(Metric metric) {
  switch (metric) {
    case Metric::ulps: return "ulps";
    case Metric::steps: return "steps";
    case Metric::absolute: return "absolute";
    case Metric::none: break;
  }
  return "none";
}

BoundResult empty_result(const Bound& bound) {
  return {bound.text, bound.source, name_of(bound.metric),
          bound.is_plain() ? std::optional(bound.limit) : std::nullopt};
}

std::size_t first_real_operand(const Sweep& sweep) {
  const std::vector<ValueType>& types = sweep.lane_operands();
  return std::ranges::find_if(types, &ValueType::is_floating) - types.begin();
}

std::string cuda_note(const Sweep& sweep) {
  return "some results are within the bound for AMD but outside CUDA's, which is " +
         describe(std::get<Within>(sweep.oracles.front().kind).tolerance.nvidia);
}

}  // namespace

SweepBounds::SweepBounds(const Sweep& sweep, Standard standard) : layout_(sweep) {
  for (const Oracle& oracle : sweep.oracles) {
    first_of_result_.push_back(all_.size());
    const auto* within = std::get_if<Within>(&oracle.kind);
    if (within == nullptr) continue;
    for (const Bound& bound : standard.bounds_in(within->tolerance)) all_.push_back(&bound);
  }
  first_of_result_.push_back(all_.size());
  if (all_.size() > max_bounds ||
      (!all_.empty() && layout_.result_bytes > sizeof(RowAccuracy::worst_results))) {
    throw std::logic_error(sweep.expression + " has too many bounds, or too wide a result for one");
  }
}

void SweepBounds::add(RowAccuracy& row, const ErrorSummary& tile, std::size_t first_column,
                      unsigned field, const std::byte* stored) const {
  const unsigned result = layout_.fields[field].result;
  const std::size_t first = first_of_result_[result];
  if (first == first_of_result_[result + 1]) return;
  ErrorSummary& sum = row.errors;
  for (std::size_t k = first; k < first_of_result_[result + 1]; ++k) {
    sum.bounds.at(k).results += tile.bounds.at(k - first).results;
    sum.bounds.at(k).worst = std::max(sum.bounds.at(k).worst, tile.bounds.at(k - first).worst);
  }
  for (std::size_t k = 0; k < sum.off_by.size(); ++k) sum.off_by.at(k) += tile.off_by.at(k);
  sum.outside_cuda_bound += tile.outside_cuda_bound;

  const auto column = static_cast<std::uint32_t>(first_column + tile.worst_index);
  if (tile.worst_ulps < std::max(sum.worst_ulps, 0.0) ||
      (tile.worst_ulps == sum.worst_ulps && column >= sum.worst_index)) {
    return;
  }
  sum.worst_ulps = tile.worst_ulps;
  sum.worst_index = column;
  row.worst_field = field;
  std::memcpy(row.worst_results.data(), stored + tile.worst_index * layout_.result_bytes,
              layout_.result_bytes);
}

std::optional<Accuracy> empty_accuracy(const Sweep& sweep, Standard standard) {
  const SweepBounds bounds(sweep, standard);
  if (bounds.all().empty()) return std::nullopt;
  Accuracy accuracy{.results_off_by = std::vector<std::uint64_t>(ErrorSummary().off_by.size())};
  for (const Bound* bound : bounds.all()) {
    const bool is_relative = bound->metric == Metric::ulps || bound->metric == Metric::steps;
    if (is_relative && accuracy.bound_ulps == 0) accuracy.bound_ulps = bound->limit;
    if (sweep.measures_every_case()) accumulate(accuracy, {.bounds = {empty_result(*bound)}});
  }
  if (accuracy.bound_ulps == 0) accuracy.bound_ulps = std::numeric_limits<double>::infinity();
  return accuracy;
}

AccuracyTally::AccuracyTally(const Sweep& sweep, const CaseTable& table, Standard standard,
                             std::uint64_t first_rank)
    : sweep_(sweep),
      table_(table),
      standard_(standard),
      bounds_(sweep, standard),
      first_rank_(first_rank),
      plotted_operand_(first_real_operand(sweep)) {
  if (!sweep.measures_every_case() || plotted_operand_ == sweep.lane_operands().size()) return;
  by_binade_.resize(1U << sweep.lane_operands().at(plotted_operand_).float_format().exponent_bits);
}

void AccuracyTally::add(std::uint32_t row, const RowAccuracy& accuracy) {
  const ErrorSummary& errors = accuracy.errors;
  for (std::size_t k = 0; k < off_by_.size(); ++k) off_by_.at(k) += errors.off_by.at(k);
  for (std::size_t k = 0; k < bounds_.all().size(); ++k) {
    results_under_.at(k) += errors.bounds.at(k).results;
    worst_under_.at(k) = std::max(worst_under_.at(k), errors.bounds.at(k).worst);
  }
  outside_cuda_bound_ += errors.outside_cuda_bound;
  if (errors.worst_ulps > worst_.errors.worst_ulps ||
      (errors.worst_ulps == worst_.errors.worst_ulps && row < worst_row_)) {
    worst_ = accuracy;
    worst_row_ = row;
  }
  if (by_binade_.empty() || errors.worst_ulps <= 0) return;
  // The inputs of such a sweep keep that operand's exponent in the rows.
  const std::vector<ValueType>& types = sweep_.lane_operands();
  const numeric::FloatFormat format = types[plotted_operand_].float_format();
  const Bits operand = from_words(types, table_.row_words(row)).at(plotted_operand_);
  double& largest = by_binade_[format.magnitude(operand) >> format.fraction_bits];
  largest = std::max(largest, errors.worst_ulps);
}

void AccuracyTally::add_to(CheckResult& result) const {
  CheckResult part{.accuracy = empty_accuracy(sweep_, standard_)};
  if (!part.accuracy) return;
  Accuracy& accuracy = *part.accuracy;
  accuracy.results_off_by.assign(off_by_.begin(), off_by_.end());
  accuracy.outside_cuda_bound = outside_cuda_bound_;
  if (outside_cuda_bound_ != 0) part.notes = {cuda_note(sweep_)};
  if (sweep_.measures_every_case()) {
    for (std::size_t k = 0; k < bounds_.all().size(); ++k) {
      BoundResult bound = empty_result(*bounds_.all()[k]);
      bound.results = results_under_.at(k);
      bound.worst = worst_under_.at(k);
      accumulate(accuracy, {.bounds = {bound}});
    }
  }
  if (!by_binade_.empty()) {
    accuracy.by_binade =
        error_by_binade(sweep_.lane_operands()[plotted_operand_].float_format().bias, by_binade_);
  }
  if (worst_.errors.worst_ulps >= (result.worst_error ? result.worst_error->ulps : 0))
    part.worst_error = worst_error();
  accumulate(result, part);
}

std::optional<WorstError> AccuracyTally::worst_error() const {
  const numeric::DefaultFloatMode mode;
  const SweepLayout layout(sweep_);
  const ResultField& field = layout.fields.at(worst_.worst_field);
  const PackedValues operands = table_.operands(worst_row_, worst_.errors.worst_index);
  const PackedValues expected = golden_results(sweep_, operands);
  const WordSpan actual = std::span(worst_.worst_results).first(expected.size());
  const auto& within = std::get<Within>(sweep_.oracles[field.result].kind);
  confirm_error(within, layout.unpack(field.lane, operands),
                canonical(within.nearest.result, within.nearest.equivalence,
                          bits_at(actual, field.offset, field.width)),
                worst_.errors.worst_ulps);
  Example example = example_of(sweep_, operands, actual, expected, false);
  example.rank = first_rank_ + table_.case_number(worst_row_, worst_.errors.worst_index);
  return WorstError{worst_.errors.worst_ulps, std::move(example)};
}

}  // namespace hipconform

#include "runner/sweep/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/text.hpp"
#include "reports/model/conclude.hpp"

namespace hipconform {
namespace {

// Added to the rank of a miss that slack explains, so that certain ones are shown first.
constexpr std::uint64_t uncertain_rank = std::uint64_t{1} << 52;

// Where five bits of an operand lie, `skipped` bits below its top.
struct MapAxis {
  MapAxis(const std::vector<ValueType>& operands, std::size_t operand, unsigned skipped) {
    for (std::size_t k = 0; k <= operand; ++k) word += operands[k].words();
    --word;
    shift = std::max(std::min(operands[operand].bits(), 32U), 5 + skipped) - 5 - skipped;
  }
  std::uint32_t of(const Cases& cases, std::size_t i) const {
    return cases.word(word, i) >> shift & (FailureMap::side - 1);
  }

  unsigned word = 0;
  unsigned shift;
};

}  // namespace

std::string hex_results(const Sweep& sweep, WordSpan words) {
  const std::vector<ValueType>& types = sweep.signature.results;
  if (types.size() == 1) return hex_values(types, words).front();
  return hex_values({{"", type::u32.format, word_count(types)}}, words).front();
}

Example example_of(const Sweep& sweep, WordSpan operands, WordSpan actual, WordSpan expected,
                   bool is_wrong, std::string_view lead_of_expected) {
  const auto& [results, operand_types] = sweep.signature;
  Example example{.inputs = hex_values(operand_types, operands),
                  .expected = hex_results(sweep, expected),
                  .actual = hex_results(sweep, actual)};
  std::string seen = joined(show_values(results, actual), " and ");
  std::string right = joined(show_values(results, expected), " and ");
  if (seen == right && is_wrong) {  // They are NaNs that differ in their bits.
    seen += " " + example.actual;
    right += " " + example.expected;
  }
  example.text = show_case(sweep, operands) + " = " + seen;
  const ValueType& result = results.front();
  if (result.bits() == 8 && !result.is_floating() && actual.front() >> 8 != 0)
    example.text += " once it is widened, since the compiler left bits set above its 8";
  if (seen != right) example.text += ", " + std::string(lead_of_expected) + " " + right;
  return example;
}

void add_note(CheckResult& result, const Sweep& sweep, std::string_view note) {
  if (!note.empty()) accumulate(result, {.notes = {sweep.expression + " " + std::string(note)}});
}

Evidence::Evidence(const Sweep& sweep, const CaseTable& table, std::uint64_t first_rank)
    : sweep_(sweep), table_(table), layout_(sweep), first_rank_(first_rank) {
  rank_limits_.fill(std::numeric_limits<std::uint64_t>::max());
}

// Only operands and results are hashed, so the digest of a whole domain is the same at any depth
// and seed.
void Evidence::add_to_digest(const FieldTile& tile, const CaseMask& wrong) {
  const Cases& cases = tile.cases;
  if (union_of(cases, [&](std::size_t i) { return wrong[i]; }) == 0) return;
  PerCase<std::uint32_t> hashes;
  std::fill_n(hashes.begin(), cases.count, tile.field.offset + 1);
  const auto mix_in = [&](auto word) {
    numeric::generate(cases.level, hashes.data(), cases.count, [&hashes, word](std::size_t i) {
      const std::uint32_t product = (hashes[i] ^ word[i]) * 0x9e3779b1U;
      return product ^ product >> 15;
    });
  };
  for (unsigned word = 0; word < sweep_.oracles[tile.field.result].golden().result.words();
       ++word) {
    mix_in(tile.actual[word].data());
  }
  const unsigned operand_words = word_count(sweep_.lane_operands());
  for (unsigned word = 0; word < operand_words; ++word) mix_in(cases.word_column(word));
  // A tile's sum of 22-bit hashes cannot overflow, so it does not matter how cases fall into tiles.
  findings_.mismatch_digest += sum_of(
      cases, [&](std::size_t i) { return wrong[i] != 0 ? hashes[i] * 0x9e3779b1U >> 10 : 0; });
}

void Evidence::add_mismatches(const FieldTile& tile, CaseMask& wrong, const CaseMask* certain) {
  PerCase<ClassBit>& classes = wrong;
  const auto class_at = [&classes](std::size_t i) { return classes[i]; };
  if (union_of(tile.cases, class_at) == 0) return;
  classify(tile, classes);

  const ClassBit present = union_of(tile.cases, class_at);
  std::uint32_t total = 0;
  for (std::size_t k = 0; k < class_counts_.size(); ++k) {
    const ClassBit bit = 1U << k;
    if ((present & bit) == 0) continue;
    const std::uint32_t count =
        sum_of(tile.cases, [=](std::size_t i) { return class_at(i) >> k & 1; });
    class_counts_[k] += count;
    total += count;
    for (std::size_t i = 0; i < tile.cases.count && rank_of(tile, i) < rank_limits_[k]; ++i) {
      const bool uncertain = certain != nullptr && (*certain)[i] == 0;
      const std::uint64_t rank = rank_of(tile, i) + (uncertain ? uncertain_rank : 0);
      if (classes[i] != bit || rank >= rank_limits_[k]) continue;
      Example example = example_at(tile, i, bit);
      example.rank = rank;
      keep_example(std::move(example), k);
    }
  }
  findings_.mismatches += total;
  if (certain != nullptr) {
    findings_.within_slack +=
        sum_of(tile.cases, [&](std::size_t i) { return classes[i] != 0 && (*certain)[i] == 0; });
  }
  map_failures(tile.cases, classes, total);
}

void Evidence::classify(const FieldTile& tile, PerCase<ClassBit>& classes) {
  const Oracle& oracle = sweep_.oracles[tile.field.result];
  const GoldenFunction& golden = oracle.golden();
  classify_by_bits(golden, tile.cases, tile.expected, tile.actual, classes);
  if (sweep_.recognised && tile.field.result == 0) {
    ResultWords known;
    sweep_.recognised->value.evaluate(tile.cases, known);
    const ClassBit bit = class_bit(sweep_.recognised->mismatch);
    for (std::size_t i = 0; i < tile.cases.count; ++i) {
      if (classes[i] != 0 &&
          value_at(golden.result, known, i) == value_at(golden.result, tile.actual, i)) {
        classes[i] = bit;
      }
    }
  }

  const ClassBit present = union_of(tile.cases, [&](std::size_t i) { return classes[i]; });
  if (present < first_provisional_class || golden.result.is_bool()) return;
  // A bounded function has its own measure of error.
  const bool error_is_in_steps = !std::holds_alternative<Within>(oracle.kind);
  for (std::size_t i = 0; i < tile.cases.count; ++i) {
    if (classes[i] < first_provisional_class) continue;
    const RefinedClass refined = refine_class(
        golden, classes[i], tile.cases.operands(golden.operands, i),
        value_at(golden.result, tile.expected, i), value_at(golden.result, tile.actual, i));
    classes[i] = refined.bit;
    if (refined.steps && error_is_in_steps) note_error(tile, i, *refined.steps, refined.bit);
  }
}

void Evidence::keep_example(Example example, std::size_t class_index) {
  const std::string name = example.mismatch_class;
  offer_example(findings_, std::move(example));
  std::size_t kept = 0;
  for (const Example& other : findings_.examples) {
    if (other.mismatch_class == name && ++kept == examples_per_class)
      rank_limits_[class_index] = other.rank;
  }
}

void Evidence::map_failures(const Cases& cases, const PerCase<ClassBit>& classes,
                            std::uint32_t count) {
  const std::vector<ValueType>& operands = sweep_.lane_operands();
  const bool single = operands.size() == 1;
  const auto cell_at = [cases, y = MapAxis(operands, 0, 0),
                        x = MapAxis(operands, single ? 0 : 1, single ? 5 : 0)](std::size_t i) {
    return y.of(cases, i) * FailureMap::side + x.of(cases, i);
  };
  const std::uint32_t first = cell_at(0);
  if (union_of(cases, [=](std::size_t i) { return cell_at(i) ^ first; }) == 0) {
    cells_[first] += count;
    return;
  }
  for (std::size_t i = 0; i < cases.count; ++i) {
    if (classes[i] != 0) ++cells_[cell_at(i)];
  }
}

void Evidence::note_error(const FieldTile& tile, std::size_t i, double ulps, ClassBit bit) {
  std::optional<WorstError>& worst = findings_.worst_error;
  if (!std::isfinite(ulps)) return;
  if (!worst || ulps > worst->ulps ||
      (ulps == worst->ulps && rank_of(tile, i) < worst->example.rank)) {
    worst = WorstError{ulps, example_at(tile, i, bit)};
  }
}

std::uint64_t Evidence::rank_of(const FieldTile& tile, std::size_t i) const {
  return first_rank_ + table_.case_number(tile.row, tile.tile * cases_per_tile + i);
}

Example Evidence::example_at(const FieldTile& tile, std::size_t i, ClassBit bit) const {
  const PackedValues operands = table_.operands(tile.row, tile.tile * cases_per_tile + i);
  const PackedValues expected = golden_results(sweep_, operands);
  PackedValues actual(expected.size());
  std::memcpy(actual.data(), tile.stored + i * layout_.result_bytes, layout_.result_bytes);

  Example example = example_of(sweep_, operands, actual, expected, bit != 0);
  example.rank = rank_of(tile, i);
  if (bit != 0) example.mismatch_class = name_of(sweep_classes.at(std::countr_zero(bit)));
  return example;
}

CheckResult Evidence::findings() const {
  CheckResult findings = findings_;
  for (const std::string_view note : notes_) add_note(findings, sweep_, note);
  for (std::size_t k = 0; k < class_counts_.size(); ++k) {
    if (class_counts_[k] != 0)
      findings.classes.emplace(name_of(sweep_classes[k]), class_counts_[k]);
  }
  if (findings.mismatches == 0) return findings;
  const bool single = sweep_.lane_operands().size() == 1;
  findings.failure_map =
      FailureMap{"a, first 5 bits", single ? "a, next 5 bits" : "b, first 5 bits", {}};
  for (unsigned cell = 0; cell < cells_.size(); ++cell) {
    if (cells_[cell] != 0) findings.failure_map->cells.emplace(cell, cells_[cell]);
  }
  return findings;
}

}  // namespace hipconform

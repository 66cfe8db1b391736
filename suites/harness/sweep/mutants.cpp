#include "suites/harness/sweep/mutants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "suites/harness/sweep/case_judge.hpp"
#include "suites/harness/sweep/single_cases.hpp"

namespace hipconform {
namespace {

using numeric::low_bits;

constexpr std::size_t cases_tried = 2048;

// Device code that sets `width` bits of `stored`, from its first on, to the low bits of `value`.
std::string assignment(unsigned width, const std::string& value) {
  std::string code = "{ const hc::u64 planted = " + value + ";";
  for (unsigned word = 0; 32 * word < width; ++word) {
    code += fmt::format(" stored.at[{0}] ^= (stored.at[{0}] ^ hc::u32(planted >> {1})) & {2:#x}u;",
                        word, 32 * word, low_bits(std::min(width - 32 * word, 32U)));
  }
  return code + " }";
}

// Looks for faults in the first result that the sweep's oracles reject.
class FaultFinder {
 public:
  FaultFinder(const Sweep& sweep, const RunSettings& settings, Vendor vendor)
      : sweep_(sweep),
        layout_(sweep),
        type_(sweep.signature.results.front()),
        judge_(sweep, standard_of(vendor, settings)),
        cases_(sample_cases(sweep, settings.seed, cases_tried)) {}

  std::optional<GenericMutant> one_wrong_input() {
    const unsigned width = layout_.fields.front().width;
    const unsigned bits = sweep_.oracles.front().golden().result.bits();
    for (std::size_t i = cases_tried; i-- > 0;) {
      const Bits wrong = golden(i, width) ^ Bits { 1 } << bits / 2;
      if (is_wrong(i, width, wrong)) return at_input(i, "one wrong input", width, wrong);
    }
    return std::nullopt;
  }

  std::optional<GenericMutant> past_the_bound() {
    if (!std::holds_alternative<Within>(sweep_.oracles.front().kind)) return std::nullopt;
    const numeric::FloatFormat format = type_.float_format();
    for (std::size_t i = 0; i < cases_tried; ++i) {
      const Bits nearest = golden(i, type_.lane_bits);
      const Bits exponent = nearest & format.infinity();
      if (exponent == 0 || exponent == format.infinity()) continue;
      const AcceptedInterval accepted = judge_.accepted_interval(operands(i), 0);
      const Bits furthest = format.is_negative(nearest) ? accepted.lowest : accepted.highest;
      if (accepted.lowest != accepted.highest && format.magnitude(furthest) < format.largest())
        return at_input(i, "the first value past the bound", type_.lane_bits, furthest + 1);
    }
    return std::nullopt;
  }

  std::optional<GenericMutant> swapped_lanes() {
    const unsigned width = type_.lane_bits;
    if (type_.lanes < 2 || width > 32) return std::nullopt;
    if (!shows(2 * width,
               [=](Bits pair) { return pair >> width | (pair & low_bits(width)) << width; })) {
      return std::nullopt;
    }
    const std::string swapped = fmt::format(
        "hc::field<{0}, {0}>(stored) | hc::u64(hc::field<0, {0}>(stored)) << {0}", width);
    return {{.description = "swapped lanes", .code = assignment(2 * width, swapped)}};
  }

  std::optional<GenericMutant> flushed_subnormals() {
    if (!type_.is_floating()) return std::nullopt;
    const numeric::FloatFormat format = type_.float_format();
    const Bits exponent = format.infinity();
    const auto flushed = [&](Bits x) {
      return (x & exponent) == 0 ? x & ~low_bits(format.fraction_bits) : x;
    };
    if (!shows(type_.lane_bits, flushed)) return std::nullopt;
    return {{.description = "subnormal results flushed to zero",
             .code = fmt::format("if ((hc::field<0, {}>(stored) & {:#x}) == 0) {}", type_.lane_bits,
                                 exponent, assignment(format.fraction_bits, "0"))}};
  }

 private:
  WordSpan operands(std::size_t i) const {
    return std::span(cases_).subspan(i * layout_.operand_words, layout_.operand_words);
  }

  Bits golden(std::size_t i, unsigned width) const {
    return bits_at(golden_results(sweep_, operands(i)), 0, width);
  }

  // With `value` in the first `width` bits of the golden results.
  bool is_wrong(std::size_t i, unsigned width, Bits value) {
    PackedValues stored = golden_results(sweep_, operands(i));
    const Bits change = (bits_at(stored, 0, width) ^ value) & low_bits(width);
    stored[0] ^= static_cast<std::uint32_t>(change);
    if (width > 32) stored[1] ^= static_cast<std::uint32_t>(change >> 32);
    return change != 0 && !judge_.is_right(operands(i), stored);
  }

  // Whether some case is wrong once `fault` has changed the first `width` bits of its result.
  bool shows(unsigned width, const std::function<Bits(Bits)>& fault) {
    return std::ranges::any_of(std::views::iota(std::size_t{0}, cases_tried), [&](std::size_t i) {
      return is_wrong(i, width, fault(golden(i, width)));
    });
  }

  // Only the first lane decides, since the grids pair it with others in their own way.
  GenericMutant at_input(std::size_t i, std::string_view kind, unsigned width, Bits wrong) const {
    Operands ones{};
    for (std::size_t k = 0; k < sweep_.lane_operands().size(); ++k) {
      ones.at(k) = low_bits(sweep_.lane_operands()[k].bits());
    }
    PackedValues mask(layout_.operand_words);
    layout_.pack(0, to_words(sweep_.lane_operands(), ones), mask);
    std::vector<std::string> tests(mask.size());
    for (std::size_t w = 0; w < mask.size(); ++w) {
      tests[w] = fmt::format("(w[{}] & {:#x}u) == {:#x}u", w, mask[w], operands(i)[w] & mask[w]);
    }
    return {.description = fmt::format("{}: {}", kind, show_case(sweep_, operands(i))),
            .code = fmt::format("if ({}) {}", joined(tests, " && "),
                                assignment(width, fmt::format("{:#x}ull", wrong)))};
  }

  const Sweep& sweep_;
  const SweepLayout layout_;
  const ValueType type_;
  CaseJudge judge_;
  const PackedValues cases_;
};

}  // namespace

std::vector<GenericMutant> mutants_of(const Sweep& sweep, const RunSettings& settings,
                                      Vendor vendor) {
  FaultFinder finder(sweep, settings, vendor);
  std::vector<GenericMutant> mutants;
  for (const auto& mutant : {finder.one_wrong_input(), finder.past_the_bound(),
                             finder.swapped_lanes(), finder.flushed_subnormals()}) {
    if (mutant) mutants.push_back(*mutant);
  }
  return mutants;
}

}  // namespace hipconform

#include "suites/harness/sweep/case_judge.hpp"

#include <algorithm>
#include <numeric>

namespace hipconform {

CaseJudge::CaseJudge(const Sweep& sweep, Standard standard)
    : sweep_(sweep), profile_(standard.profile), layout_(sweep) {
  acceptors_.reserve(sweep.oracles.size());
  for (const Oracle& oracle : sweep.oracles) acceptors_.emplace_back(oracle, standard);
}

bool CaseJudge::is_right(WordSpan operands, WordSpan stored) {
  bool right = true;
  for (const ResultField& field : layout_.fields) {
    const Oracle& oracle = sweep_.oracles[field.result];
    const Operands x = layout_.unpack(field.lane, operands);
    if (profile_ == Profile::hip && oracle.rests_on_cuda && oracle.rests_on_cuda(x)) return true;
    right &= acceptors_[field.result].accepts(x, bits_at(stored, field.offset, field.width));
  }
  return right;
}

AcceptedInterval CaseJudge::accepted_interval(WordSpan operands, std::size_t field) {
  const numeric::DefaultFloatMode mode;
  const ResultField& place = layout_.fields.at(field);
  const GoldenFunction& golden = sweep_.oracles[place.result].golden();
  const numeric::FloatFormat format = golden.result.float_format();
  Acceptor& acceptor = acceptors_[place.result];
  const Operands x = layout_.unpack(place.lane, operands);
  // The values in order, with -0 just below +0.
  const auto value_of = [&](Bits rank) {
    return rank >= format.sign() ? rank - format.sign() : rank ^ numeric::low_bits(format.width());
  };
  const bool accepts_nan = acceptor.accepts(x, format.nan());
  Bits nearest = golden.value(x);
  if (format.is_nan(nearest) && !acceptor.accepts(x, 0)) return {nearest, nearest, true};
  if (format.is_nan(nearest)) nearest = 0;

  const auto end_toward = [&](Bits rejected) {
    Bits accepted = format.is_negative(nearest) ? value_of(0) ^ nearest : nearest + format.sign();
    for (Bits middle = 0; (middle = std::midpoint(accepted, rejected)) != accepted;)
      (acceptor.accepts(x, value_of(middle)) ? accepted : rejected) = middle;
    return value_of(accepted);
  };
  return {end_toward(format.sign() - format.infinity() - 2),
          end_toward(format.sign() + format.infinity() + 1), accepts_nan};
}

PackedValues sample_cases(const Sweep& sweep, std::uint64_t seed, std::size_t count) {
  constexpr std::uint64_t prime = 2654435761;  // Steps of it meet every case of a grid once.
  const std::vector<Grid> grids = sweep.inputs.make(Depth::quick, seed).grids;
  std::vector<Words> cases(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Grid& grid = grids[i % grids.size()];
    const std::uint64_t place = (i / grids.size() + seed % prime) * prime % grid.cases();
    cases[i] = to_words(sweep.lane_operands(), grid.operands_at(place));
  }

  const SweepLayout layout(sweep);
  PackedValues packed(count * layout.operand_words);
  for (std::size_t i = 0; i < count; ++i) {
    for (unsigned lane = 0; lane < sweep.lanes; ++lane) {
      layout.pack(lane, cases[(i * (2 * lane + 1) + 5 * lane) % count],
                  std::span(packed).subspan(i * layout.operand_words, layout.operand_words));
    }
  }
  return packed;
}

}  // namespace hipconform

#include "suites/harness/sweep/case_judge.hpp"

#include <algorithm>

namespace hipconform {

CaseJudge::CaseJudge(const Sweep& sweep, Profile profile)
    : sweep_(sweep), profile_(profile), layout_(sweep) {
  acceptors_.reserve(sweep.oracles.size());
  for (const Oracle& oracle : sweep.oracles) acceptors_.emplace_back(oracle, profile);
}

bool CaseJudge::is_right(WordSpan operands, WordSpan stored) {
  static const PerCase<std::uint32_t> zeros{};
  static const CaseMask first_case{{~0U}};
  const numeric::DefaultFloatMode mode;
  bool right = true;
  for (const ResultField& field : layout_.fields) {
    const Oracle& oracle = sweep_.oracles[field.result];
    const GoldenFunction& golden = oracle.golden();
    const Operands x = layout_.unpack(field.lane, operands);
    if (profile_ == Profile::hip && oracle.rests_on_cuda && oracle.rests_on_cuda(x)) return true;

    Cases tile{numeric::host_simd_level(), numeric::simd_width, to_words(golden.operands, x)};
    tile.columns.fill(zeros.data());
    const Bits value = bits_at(stored, field.offset, field.width);
    ResultWords actual;
    std::fill_n(actual[0].begin(), tile.count, static_cast<std::uint32_t>(value));
    std::fill_n(actual[1].begin(), tile.count, static_cast<std::uint32_t>(value >> 32));
    make_canonical(golden.result, golden.equivalence, tile.level, tile.count, actual);
    Acceptance acceptance;
    acceptors_[field.result].expect(tile);
    acceptors_[field.result].accept(actual, first_case, false, acceptance);
    right &= acceptance.wrong[0] == 0;
  }
  return right;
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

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
  const bool accepts_nan = acceptor.accepts(x, format.nan());
  Bits nearest = golden.value(x);
  if (format.is_nan(nearest) && !acceptor.accepts(x, 0)) return {nearest, nearest, true};
  if (format.is_nan(nearest)) nearest = 0;

  const auto end_toward = [&](Bits rejected) {
    Bits accepted = format.rank(nearest);
    for (Bits middle = 0; (middle = std::midpoint(accepted, rejected)) != accepted;)
      (acceptor.accepts(x, format.value_at_rank(middle)) ? accepted : rejected) = middle;
    return format.value_at_rank(accepted);
  };
  return {end_toward(format.sign() - format.infinity() - 2),
          end_toward(format.sign() + format.infinity() + 1), accepts_nan};
}

}  // namespace hipconform

#include "suites/numeric/oracle.hpp"

namespace hipconform {

const GoldenFunction& Oracle::golden() const {
  if (const auto* one_of = std::get_if<OneOf>(&kind)) return one_of->choices.front().function;
  if (const auto* within = std::get_if<Within>(&kind)) return within->nearest;
  if (const auto* open = std::get_if<Unspecified>(&kind)) return open->types;
  return std::get<Exactly>(kind).function;
}

double Oracle::seconds_per_case() const {
  if (std::holds_alternative<Unspecified>(kind)) return 0;
  const auto* one_of = std::get_if<OneOf>(&kind);
  if (one_of == nullptr) return golden().seconds_per_case();
  double seconds = 0;
  for (const OneOf::Choice& choice : one_of->choices) seconds += choice.function.seconds_per_case();
  return seconds;
}

Oracle within_ulps(double bound, GoldenFunction nearest,
                   std::function<double(const Operands&, Bits actual)> error_in_ulps) {
  const Bounds everywhere{{.limit = bound}};
  return {Within{
      .nearest = std::move(nearest),
      .measure = [error = std::move(error_in_ulps)](
                     const Operands& x, Bits actual) { return Measurement{error(x, actual)}; },
      .tolerance = {everywhere, everywhere, everywhere}}};
}

Oracle composed(const Oracle& outer, const Oracle& inner) {
  const GoldenFunction& second = std::get<Exactly>(outer.kind).function;
  const GoldenFunction& first = std::get<Exactly>(inner.kind).function;
  GoldenFunction both{
      .name = "(" + second.key() + ") after " + first.name,
      .result = second.result,
      .operands = first.operands,
      .equivalence =
          second.equivalence == Equivalence::identical ? first.equivalence : second.equivalence,
      .reference = [first = first.reference, second = second.reference](const Operands& x) {
        const numeric::Result between = first(x);
        const numeric::Result result = second({between.bits});
        return result.trait == numeric::Trait::none ? numeric::Result{result.bits, between.trait}
                                                    : result;
      }};
  if (first.fast && second.fast) {
    both.fast = [first = first.fast, second = second.fast](const Cases& cases, ResultWords& out) {
      ResultWords between;
      first(cases, between);
      second({cases.level, cases.count, {}, {between[0].data(), between[1].data()}}, out);
    };
  }
  Oracle oracle = exactly(std::move(both));
  oracle.voided_by = outer.voided_by;
  oracle.voided_by |= inner.voided_by;
  if (outer.rests_on_cuda || inner.rests_on_cuda) {
    oracle.rests_on_cuda = [first = first.reference, in_first = inner.rests_on_cuda,
                            in_second = outer.rests_on_cuda](const Operands& x) {
      return (in_first && in_first(x)) || (in_second && in_second({first(x).bits}));
    };
  }
  return oracle;
}

}  // namespace hipconform

#include "suites/harness/sweep/acceptor.hpp"

#include <algorithm>

#include "suites/harness/sweep/relaxed_rule.hpp"

namespace hipconform {
namespace {

using numeric::generate;

// Marks the cases among `judged` in which `a` and `b` differ, and says whether there are any.
bool find_differences(const ValueType& type, const Cases& cases, const ResultWords& a,
                      const ResultWords& b, const CaseMask& judged, CaseMask& differs) {
  const auto mark = [&](auto difference) {
    return union_of(cases, [&, difference](std::size_t i) {
             return differs[i] = difference(i) & judged[i];
           }) != 0;
  };
  if (type.words() == 1) return mark([&](std::size_t i) { return a[0][i] ^ b[0][i]; });
  return mark([&](std::size_t i) { return (a[0][i] ^ b[0][i]) | (a[1][i] ^ b[1][i]); });
}

}  // namespace

std::vector<PermittedValue> permitted_values(const Oracle& oracle, Profile profile) {
  const auto* one_of = std::get_if<OneOf>(&oracle.kind);
  if (one_of == nullptr) return {{&oracle.golden()}};
  std::vector<PermittedValue> values;
  for (const OneOf::Choice& choice : one_of->choices) {
    if (!choice.ruled_out_by_cuda || profile == Profile::hip)
      values.push_back({&choice.function, choice.note});
  }
  return values;
}

Acceptor::Acceptor(const Oracle& oracle, Standard standard)
    : oracle_(&oracle),
      permitted_(permitted_values(oracle, standard.profile)),
      values_(permitted_.size()),
      differs_(permitted_.size()) {
  if (const auto* within = std::get_if<Within>(&oracle.kind))
    bound_judge_ = std::make_unique<BoundJudge>(*within, standard);
  if (RelaxedRule::applies(standard)) relaxed_ = std::make_unique<RelaxedRule>(oracle, standard);
}

Acceptor::Acceptor(Acceptor&&) noexcept = default;
Acceptor::~Acceptor() = default;

void Acceptor::expect(const Cases& cases) {
  cases_ = &cases;
  if (bound_judge_) {
    bound_judge_->expect(cases, values_.front());
    return;
  }
  for (std::size_t k = 0; k < permitted_.size(); ++k)
    permitted_[k].function->evaluate(cases, values_[k]);
}

void Acceptor::accept(const ResultWords& actual, const CaseMask& judged, bool measure_all,
                      Acceptance& out) {
  accept_strictly(actual, judged, measure_all, out);
  if (!relaxed_ || !out.any_differs) return;
  const GoldenFunction& golden = oracle_->golden();
  CaseMask rest = judged;
  for (std::size_t i = 0; i < cases_->count; ++i) {
    if (out.wrong[i] != 0 && relaxed_->accepts(cases_->operands(golden.operands, i),
                                               value_at(golden.result, expected(), i),
                                               value_at(golden.result, actual, i))) {
      rest[i] = 0;
    }
  }
  if (std::equal(rest.begin(), rest.begin() + cases_->count, judged.begin())) return;
  // Once more, so that the errors are those of the other cases.
  accept_strictly(actual, rest, measure_all, out);
  out.any_differs = true;
  out.notes.emplace_back("gave results that only the relaxed rules accept");
}

bool Acceptor::accepts(const Operands& operands, Bits actual) {
  static const PerCase<std::uint32_t> zeros{};
  static const CaseMask first_case{{~0U}};
  const numeric::DefaultFloatMode mode;
  const GoldenFunction& golden = oracle_->golden();
  Cases tile{numeric::host_simd_level(), numeric::simd_width, to_words(golden.operands, operands)};
  tile.columns.fill(zeros.data());
  ResultWords words;
  std::fill_n(words[0].begin(), tile.count, static_cast<std::uint32_t>(actual));
  std::fill_n(words[1].begin(), tile.count, static_cast<std::uint32_t>(actual >> 32));
  make_canonical(golden.result, golden.equivalence, tile.level, tile.count, words);
  Acceptance acceptance;
  expect(tile);
  accept(words, first_case, false, acceptance);
  cases_ = nullptr;
  return acceptance.wrong[0] == 0;
}

void Acceptor::accept_strictly(const ResultWords& actual, const CaseMask& judged, bool measure_all,
                               Acceptance& out) {
  out.notes.clear();
  if (bound_judge_) {
    bound_judge_->judge(actual, judged, measure_all, out.wrong, out.errors);
    out.any_differs = out.errors.off_by != ErrorSummary().off_by;
    return;
  }
  out.any_differs =
      find_differences(oracle_->golden().result, *cases_, expected(), actual, judged, out.wrong);
  if (permitted_.size() > 1) accept_one_of(actual, judged, out);
}

void Acceptor::accept_one_of(const ResultWords& actual, const CaseMask& judged, Acceptance& out) {
  const Cases& cases = *cases_;
  CaseMask matches{};  // How many of the permitted values each result equals.
  for (std::size_t k = 0; k < permitted_.size(); ++k) {
    CaseMask& differs = differs_[k];
    find_differences(oracle_->golden().result, cases, values_[k], actual, judged, differs);
    generate(cases.level, matches.data(), cases.count,
             [&](std::size_t i) { return matches[i] + (differs[i] == 0 ? 1 : 0); });
  }
  for (std::size_t k = 0; k < permitted_.size(); ++k) {
    const auto matches_it_alone = [&, &differs = differs_[k]](std::size_t i) {
      return differs[i] == 0 ? static_cast<std::uint32_t>(matches[i] == 1) : 0;
    };
    if (union_of(cases, matches_it_alone) != 0) out.notes.push_back(permitted_[k].note);
  }
  generate(cases.level, out.wrong.data(), cases.count,
           [&](std::size_t i) { return matches[i] == 0; });
}

}  // namespace hipconform

#pragma once

#include <memory>
#include <vector>

#include "suites/harness/sweep/bound_judge.hpp"

namespace hipconform {

// A value that is right under a profile, and what to note of a device that gives it and no other.
struct PermittedValue {
  const GoldenFunction* function;
  std::string_view note;
};

// The oracle's golden function comes first.
std::vector<PermittedValue> permitted_values(const Oracle& oracle, Profile profile);

// What an oracle says of one tile of results.
struct Acceptance {
  CaseMask wrong;
  bool any_differs = false;             // From the golden value, even if it is accepted.
  ErrorSummary errors;                  // For Within.
  std::vector<std::string_view> notes;  // For OneOf.
};

class RelaxedRule;

// Decides which results are right. It is the only place that does, and it keeps no evidence.
class Acceptor {
 public:
  Acceptor(const Oracle& oracle, Standard standard);
  Acceptor(Acceptor&& other) noexcept;
  ~Acceptor();

  // Computes the permitted values of a tile. `cases` must outlive the calls of accept().
  void expect(const Cases& cases);
  // Some are final only after accept().
  const ResultWords& expected() const { return values_.front(); }

  // `actual` is canonical, and `judged` has all bits set for each case to look at. With
  // `measure_all`, a bounded result is measured even if it is the golden value.
  void accept(const ResultWords& actual, const CaseMask& judged, bool measure_all, Acceptance& out);

  // For a single case. It takes the place of the tile that expect() began.
  bool accepts(const Operands& operands, Bits actual);

 private:
  void accept_strictly(const ResultWords& actual, const CaseMask& judged, bool measure_all,
                       Acceptance& out);
  void accept_one_of(const ResultWords& actual, const CaseMask& judged, Acceptance& out);

  const Oracle* oracle_;
  std::vector<PermittedValue> permitted_;
  std::unique_ptr<BoundJudge> bound_judge_;  // For Within.
  std::unique_ptr<RelaxedRule> relaxed_;     // If the standard has relaxations.
  const Cases* cases_ = nullptr;
  // For each permitted value.
  std::vector<ResultWords> values_;
  std::vector<CaseMask> differs_;
};

}  // namespace hipconform

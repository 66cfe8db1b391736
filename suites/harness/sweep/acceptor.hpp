#pragma once

#include <span>
#include <vector>

#include "reports/model/report.hpp"
#include "suites/numeric/oracle.hpp"

namespace hipconform {

// Not zero for each case of a tile that it holds.
using CaseMask = PerCase<std::uint32_t>;

// The bitwise OR of term(i) over a tile.
template <class Term>
std::uint32_t union_of(const Cases& cases, Term term) {
  return numeric::vectorised(cases.level, [term, count = cases.count] {
    std::uint32_t bits = 0;
    HIP_CONFORM_INDEPENDENT
    for (std::size_t i = 0; i < count; ++i) bits |= term(i);
    return bits;
  });
}

// A value that is right under a profile, and what to note of a device that gives it and no other.
struct PermittedValue {
  const GoldenFunction* function;
  std::string_view note;
};

// The oracle's golden function comes first.
std::vector<PermittedValue> permitted_values(const Oracle& oracle, Profile profile);

// What an oracle says of one tile of results.
struct Acceptance {
  struct Error {
    std::size_t index;
    double ulps;
  };

  CaseMask wrong;
  bool any_differs = false;             // From the golden value, even if it is accepted.
  std::vector<Error> errors;            // For Within, of the results that were measured.
  std::vector<std::string_view> notes;  // For OneOf.
};

// Decides which results are right. It is the only place that does, and it keeps no evidence.
class Acceptor {
 public:
  Acceptor(const Oracle& oracle, Profile profile);

  // Computes the permitted values of a tile. `cases` must outlive the calls of accept().
  void expect(const Cases& cases);
  const ResultWords& expected() const { return values_.front(); }

  // `actual` is canonical, and `judged` has all bits set for each case to look at. With
  // `measure_all`, a bounded result is measured even if it is the golden value.
  void accept(const ResultWords& actual, const CaseMask& judged, bool measure_all, Acceptance& out);

 private:
  void accept_one_of(const ResultWords& actual, const CaseMask& judged, Acceptance& out);
  void accept_within(const Within& within, const ResultWords& actual, const CaseMask& judged,
                     bool measure_all, Acceptance& out) const;

  const Oracle* oracle_;
  std::vector<PermittedValue> permitted_;
  const Cases* cases_ = nullptr;
  // For each permitted value.
  std::vector<ResultWords> values_;
  std::vector<CaseMask> differs_;
};

}  // namespace hipconform

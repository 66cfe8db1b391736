#pragma once

#include "suites/harness/sweep/acceptor.hpp"

namespace hipconform {

// What an oracle accepts beyond its own values, once flags have withdrawn some of IEEE 754's
// promises.
class RelaxedRule {
 public:
  RelaxedRule(const Oracle& oracle, Standard standard);

  // Whether any of the standard's relaxations is one that a single case can show.
  static bool applies(Standard standard);

  // For a result that the oracle itself rejects. `expected` is its golden value.
  bool accepts(const Operands& operands, Bits expected, Bits actual);

 private:
  bool is_flushed_within_bound(const Operands& operands, Bits actual);
  bool flushes(const ValueType& type) const;
  std::vector<Operands> other_readings(const Operands& operands) const;
  bool may_stand_for(Bits expected, Bits actual) const;

  const GoldenFunction& golden_;
  Relaxations relaxations_;
  Acceptor strict_;

  // Many subnormal operands in a row become the same zero, and a bound is slow to judge.
  struct Verdict {
    Operands operands;
    Bits actual;
    bool accepted;
  };
  std::optional<Verdict> last_;
};

}  // namespace hipconform

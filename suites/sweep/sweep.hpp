#pragma once

#include <memory>
#include <string>

#include "suites/sweep/inputs.hpp"
#include "suites/sweep/value_rule.hpp"

namespace hipconform {

struct Sweep;

// Says that a sweep's golden values are, case for case, `factor` times those of another with the
// same shape, whose digests it can then share.
struct Likeness {
  std::shared_ptr<const Sweep> sweep;
  Bits factor = 1;
};

// One device expression, compared with a rule over a set of inputs.
struct Sweep {
  // Its operands are named a, b, c and d.
  std::string expression;
  // The rule's own, unless the expression applies the rule in two lanes at once.
  Signature signature;
  ValueRule rule;
  InputSet inputs;  // The rule's operands. With two lanes, each meets all of them.
  unsigned lanes = 1;
  // How examples spell the expression, if not as it stands.
  std::string shown;
  Likeness like;  // May be empty.
};

Sweep sweep_of(std::string expression, ValueRule rule, InputSet inputs);
// For a rule over half or float, and an expression over __half2 or float2.
Sweep lanewise_sweep_of(std::string expression, ValueRule rule, InputSet inputs);

// "NAME(a, b)"
std::string call_of(const std::string& name, const Signature& signature);

// `sweep`, with examples spelled as `shown`.
Sweep shown_as(std::string shown, Sweep sweep);

// The expression's operand words, from the rule's in each lane, and the reverse.
Words pack_lanes(const Sweep& sweep, const Words& low, const Words& high);
Words words_of_lane(const Sweep& sweep, const Words& packed, unsigned lane);

// The expression's golden value.
Bits golden_value(const Sweep& sweep, const Operands& operands);

// "__hadd(1.5, 2)"
std::string show_case(const Sweep& sweep, const Operands& operands);

}  // namespace hipconform

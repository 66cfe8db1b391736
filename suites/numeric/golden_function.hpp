#pragma once

#include <functional>
#include <optional>
#include <string>

#include "suites/numeric/equivalence.hpp"

namespace hipconform {

using Reference = std::function<numeric::Result(const Operands&)>;
using FastPath = std::function<void(const Cases&, ResultWords&)>;

// A function that the host computes to the bit. None of its types has more than 64 bits.
struct GoldenFunction {
  // The operation, with its rounding mode and any other parameter, but not its types.
  std::string name;
  ValueType result;
  std::vector<ValueType> operands;
  Equivalence equivalence = Equivalence::identical;
  // The definition.
  Reference reference;
  // Must give just what value() gives. It may be empty, but a domain of 2^32 cases needs one.
  FastPath fast;
  // Seconds a case on one core, for a function that is slower than most of its kind.
  std::optional<double> cost;

  // Golden digests are shared and cached under this.
  std::string key() const;
  double seconds_per_case() const;

  // These give canonical values. evaluate() takes the fast path if there is one.
  Bits value(const Operands& x) const { return canonical(result, equivalence, reference(x).bits); }
  void evaluate(const Cases& cases, ResultWords& out) const;
};

}  // namespace hipconform

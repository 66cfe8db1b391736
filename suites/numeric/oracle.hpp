#pragma once

#include <variant>

#include "suites/numeric/golden_function.hpp"

namespace hipconform {

// One value is right.
struct Exactly {
  GoldenFunction function;
};

// Each of a few values is right, as where a compiler may fuse two steps.
struct OneOf {
  struct Choice {
    GoldenFunction function;
    // If not empty, reports say this of an expression that gave a value of no other choice.
    std::string note;
    bool ruled_out_by_cuda = false;  // Only CUDA's documentation forbids it.
  };

  // They have the same types and equivalence. The first is always permitted.
  std::vector<Choice> choices;
};

// Every value within a bound of the true one is right.
struct Within {
  GoldenFunction nearest;  // The correctly rounded value.
  // From the true value. It is infinite for a result that no bound could excuse.
  std::function<double(const Operands&, Bits actual)> error_in_ulps;
  double bound_ulps = 0;
};

// No document fixes the bits, so the host has no value. Compute units can only be compared with one
// another.
struct Unspecified {
  GoldenFunction types;  // It has no reference.
};

// Says which results are right for each case.
struct Oracle {
  std::variant<Exactly, OneOf, Within, Unspecified> kind;
  // The cases whose answer rests on CUDA's documentation alone. May be empty.
  std::function<bool(const Operands&)> rests_on_cuda;

  // The value that is always right, and that reports give as the expected one.
  const GoldenFunction& golden() const;
  // Of one core, for all the values that it permits.
  double seconds_per_case() const;
};

inline Oracle exactly(GoldenFunction function) { return {Exactly{std::move(function)}}; }

// outer(inner(x)), for two oracles that are exact. `outer` has one operand.
Oracle composed(const Oracle& outer, const Oracle& inner);

}  // namespace hipconform

#pragma once

#include <variant>

#include "base/relaxation.hpp"
#include "suites/numeric/bounds.hpp"
#include "suites/numeric/estimates.hpp"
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

// How far one result lies from the true value.
struct Measurement {
  double ulps = 0;   // It may be `inexcusable`.
  Bits nearest = 0;  // The correctly rounded value, if the oracle measures every case.
};

// Every value within a bound of the true one is right.
struct Within {
  GoldenFunction nearest;  // The correctly rounded value.
  std::function<Measurement(const Operands&, Bits actual)> measure;
  Tolerance tolerance;
  // For a function that is seldom correctly rounded in a whole row, so that golden digests would
  // save nothing. Otherwise only the results that differ from `nearest` are measured.
  bool measures_every_case = false;
  // For a float result, where every case is measured. It leaves `measure` only the close calls. May
  // be empty.
  Estimator estimator;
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
  // Under any of these, no case has an answer that can be relied on.
  Relaxations voided_by;

  // The value that is always right, and that reports give as the expected one.
  const GoldenFunction& golden() const;
  // Of one core, for all the values that it permits.
  double seconds_per_case() const;
};

inline Oracle exactly(GoldenFunction function) { return {Exactly{std::move(function)}}; }

// One bound for all cases and vendors. `error_in_ulps` may give `inexcusable`.
Oracle within_ulps(double bound, GoldenFunction nearest,
                   std::function<double(const Operands&, Bits actual)> error_in_ulps);

// outer(inner(x)), for two oracles that are exact. `outer` has one operand.
Oracle composed(const Oracle& outer, const Oracle& inner);

}  // namespace hipconform

#pragma once

#include <memory>
#include <string>

#include "reports/model/mismatch.hpp"
#include "suites/numeric/inputs/grid.hpp"
#include "suites/numeric/oracle.hpp"
#include "suites/numeric/packed_values.hpp"

namespace hipconform {

struct Sweep;

// Says that a sweep's golden values are, case for case, `factor` times those of another with the
// same shape, so that the host need not compute its digests again.
struct SharedDigests {
  std::shared_ptr<const Sweep> sweep;
  Bits factor = 1;
};

// What a known kind of fault gives for the first result, such as fusing the expression's steps.
// A wrong result with that value gets this class.
struct RecognisedResult {
  GoldenFunction value;
  Mismatch mismatch;
};

struct OptionsByVendor {
  std::vector<std::string> amd;
  std::vector<std::string> nvidia;
};

OptionsByVendor at_optimisation_level(int level);

// One device expression, judged by oracles over a set of inputs.
struct Sweep {
  // Its operands are named a, b, c and d, and its results r0, r1 and so on. The expression's value
  // becomes r0, and it must store the others itself, as in "frexpf(a, &r1)".
  std::string expression;
  // That of the oracles, with each type widened to `lanes`.
  Signature signature;
  std::vector<Oracle> oracles;  // One for each result. They take the same operands.
  InputSet inputs;              // The oracles' operands. Each lane meets all of them.
  unsigned lanes = 1;

  // The rest may be empty.

  std::string shown;    // How examples spell the expression, if not as it stands.
  std::string support;  // Device code that the expression needs.
  std::string
      origin;  // A #line directive, so that the compiler's messages say where it was written.
  OptionsByVendor options;
  SharedDigests shared_digests;
  std::optional<RecognisedResult> recognised;

  const std::vector<ValueType>& lane_operands() const { return oracles.front().golden().operands; }
  bool measures_every_case() const {
    const auto* within = std::get_if<Within>(&oracles.front().kind);
    return within != nullptr && within->measures_every_case;
  }
  // Only an expression of plain C++ can lack a golden value.
  bool is_defined_for(WordSpan operands) const;
  bool has_host_values() const {
    return !std::holds_alternative<Unspecified>(oracles.front().kind);
  }
};

Sweep sweep_of(std::string expression, Oracle oracle, InputSet inputs);
Sweep sweep_of(std::string expression, std::vector<Oracle> oracles, InputSet inputs);

// `sweep`, for an expression that does the same in each lane of vector types. They are those that
// type::vector_of() gives, unless `signature` names them.
Sweep in_lanes(Sweep sweep, unsigned lanes = 2, std::optional<Signature> signature = {});

// `sweep`, with examples spelled as `shown`.
Sweep shown_as(std::string shown, Sweep sweep);

// "NAME(a, b)"
std::string call_of(const std::string& name, const Oracle& oracle);

// "__half(__half, __half)", as the API list spells the type of a function.
std::string function_type(const Signature& signature);

// The expression's canonical golden results.
PackedValues golden_results(const Sweep& sweep, WordSpan operands);
// Its first result, for a signature with no type of more than 64 bits.
Bits golden_value(const Sweep& sweep, const Operands& operands);

// "__hadd(1.5, 2)"
std::string show_case(const Sweep& sweep, WordSpan operands);

// "T a = VALUE; T b = VALUE; ", where `value` gives the code for each operand, by its index.
std::string operand_declarations(const Signature& signature,
                                 const std::function<std::string(std::size_t)>& value);

}  // namespace hipconform

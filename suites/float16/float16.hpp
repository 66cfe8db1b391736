#pragma once

#include <optional>

#include "suites/harness/suite.hpp"

// The rows that HIP has alike for each of its 16-bit floating-point types.
namespace hipconform::float16 {

struct Types {
  std::string stem;  // As in the names of functions: "half" in __half2float.
  ValueType scalar;
  std::optional<ValueType> pair;  // Only the operators and the members can do without it.
  // If not empty, the id of a member's check has this in place of the scalar's name and "::".
  std::string member_prefix;

  // `pattern`, with each {0} replaced by the stem.
  std::string named(std::string_view pattern) const;
};

SuiteDefaults defaults_for(const Header& header);

// The check of `member`, which covers `covered`. Both are of the type that `sweeps` work on.
Check& add_member(Suite& suite, const Types& types, const ValueType& owner,
                  const std::string& member, const std::string& covered, const Rule& rule,
                  std::vector<Sweep> sweeps);
// The same expressions on the scalar and on the pair, as the checks of each type's `member`.
void add_for_both_types(Suite& suite, const Types& types, const std::string& member,
                        const Rule& rule, const std::vector<Sweep>& sweeps);

extern const Rule rounded;
extern const Rule narrowing;
extern const Rule from_integer;
extern const Rule widening;
extern const Rule to_integer;
extern const Rule moving;
extern const Rule ordering;
extern const Rule classifying;

void add_moves(Suite& suite, const Types& types);
void add_sign_operators(Suite& suite, const Types& types);

void add_float_conversions(Suite& suite, const Types& types);
Sweep conversion_to(const ValueType& to, std::string expression, const ValueType& from,
                    numeric::Rounding mode = numeric::Rounding::nearest_even);
Oracle conversion_from(const ValueType& from, const ValueType& to, numeric::Rounding mode);
// Every arithmetic type, with the name that it has in an id.
std::vector<NamedType> arithmetic_types();
void add_constructor(Suite& suite, const Types& types, const NamedType& from);
Check& add_assignment(Suite& suite, const Types& types, const NamedType& from);
void add_conversion_operator(Suite& suite, const Types& types, const NamedType& to);

// Whether there are such functions as __hltu2.
enum class UnorderedLanes { absent, present };
void add_comparisons(Suite& suite, const Types& types, UnorderedLanes unordered_lanes);
void add_comparison_operators(Suite& suite, const Types& types);

// `triples` are the operands of the multiply-adds.
void add_arithmetic(Suite& suite, const Types& types, const InputSet& triples);
// __hadd_rn and its kin.
void add_uncontracted_arithmetic(Suite& suite, const Types& types);
void add_arithmetic_operators(Suite& suite, const Types& types);

void add_math(Suite& suite, const Types& types);

}  // namespace hipconform::float16

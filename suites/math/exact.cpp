// The functions that have one right answer.
#include <fmt/core.h>

#include "suites/math/inputs.hpp"
#include "suites/math/math.hpp"
#include "suites/numeric/inputs/operands.hpp"
#include "suites/numeric/inputs/transforms.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"
#include "suites/numeric/oracles/comparisons.hpp"
#include "suites/numeric/oracles/conversions.hpp"
#include "suites/numeric/oracles/exact_math.hpp"

namespace hipconform::math {
namespace {

using namespace type;
using numeric::Operation;
using numeric::Rounding;

constexpr ValueType long_type = i64.spelled("long");

const Rule exact{"the one result that C's Annex F defines, with the sign of a zero",
                 "C++, IEEE 754"};
const Rule rounded{"the exact result, rounded once to nearest", "C++, IEEE 754"};
const Rule to_integer{
    "the nearest integer, with ties to even for rint and away from zero for round; a NaN and a "
    "value that does not fit are unspecified, and are left out",
    "C++"};
const Rule either_zero{
    "the lesser or the greater operand; a NaN loses, and either of two zeros will do", "C++"};
const Rule truth{"not zero if and only if the operands are as the name says", "C++, IEEE 754"};

void add_rounding(Suite& suite, const ValueType& real) {
  const InputSet values = operands_to_round(real);
  for (const auto& [stem, mode] : {std::pair{"ceil", Rounding::upward},
                                   {"floor", Rounding::downward},
                                   {"trunc", Rounding::toward_zero},
                                   {"rint", Rounding::nearest_even},
                                   {"nearbyint", Rounding::nearest_even}}) {
    suite.function(name_for(real, stem), exact, oracle::round_to_integral(real, mode), values);
  }
  suite.function(name_for(real, "round"), exact, oracle::round_half_away(real, real), values);

  InputSet fitting = inputs::values_that_fit(real, i64, Rounding::nearest_even);
  if (real.bits() == 64) fitting = inputs::with_few_rows(std::move(fitting));
  for (const auto& [prefix, integer] : {NamedType{"l", long_type}, {"ll", i64}}) {
    suite.function(name_for(real, fmt::format("{}rint", prefix)), to_integer,
                   oracle::conversion(real, integer), fitting);
    suite.function(name_for(real, fmt::format("{}round", prefix)), to_integer,
                   oracle::round_half_away(real, integer), fitting);
  }
}

// A function that stores a second result. `call` has {} in the place of its name.
void add_with_two_results(Suite& suite, const std::string& name, Rule rule, std::string_view call,
                          std::vector<Oracle> oracles, InputSet inputs) {
  std::string shown = call_of(name, oracles.front());
  Sweep sweep =
      sweep_of(fmt::format(fmt::runtime(call), name), std::move(oracles), std::move(inputs));
  suite.sweeps(name, std::move(rule),
               {shown_as(std::move(shown), with_support("specified results", std::move(sweep)))});
}

void add_parts(Suite& suite, const ValueType& real) {
  const InputSet values = operands_to_round(real);
  suite.function(name_for(real, "fabs"), exact, oracle::absolute(real), values);
  suite.function(name_for(real, "logb"), exact, oracle::real_exponent(real), values);
  suite.function(name_for(real, "ilogb"),
                 {"the exponent; for a zero and for a NaN, either value that C permits", "C++"},
                 oracle::integer_exponent(real), values);
  add_with_two_results(
      suite, name_for(real, "frexp"),
      {"the fraction and the exponent; the exponent of an infinity or a NaN is free", "C++"},
      "with_specified_exponent({}(a, &r1), r1, a)",
      {oracle::normalised_fraction(real), oracle::normalised_exponent(real)}, values);
  add_with_two_results(
      suite, name_for(real, "modf"), exact, "{}(a, &r1)",
      {oracle::fractional_part(real), oracle::round_to_integral(real, Rounding::toward_zero)},
      values);
  for (const auto& [stem, integer] :
       {NamedType{"ldexp", i32}, {"scalbn", i32}, {"scalbln", long_type}}) {
    suite.function(name_for(real, stem), rounded, oracle::scaled(real, integer),
                   reals_and_integers(real, integer, Budget::integers));
  }
}

void add_arithmetic(Suite& suite, const ValueType& real) {
  const auto add_rounded = [&](const std::string& name, Operation operation) {
    suite.function(name, rounded, oracle::arithmetic(operation, real),
                   inputs::operands_for(operation, real));
  };
  add_rounded(name_for(real, "sqrt"), Operation::square_root);
  add_rounded(name_for(real, "fma"), Operation::multiply_add);
  if (real.bits() == 32) add_rounded("fdividef", Operation::divide);

  const InputSet pairs = tuples_of(2, real, Budget::integers);
  const auto add = [&](std::string_view stem, const Rule& rule, Oracle oracle) {
    suite.function(name_for(real, stem), rule, std::move(oracle), pairs);
  };
  add("copysign", exact, oracle::copy_sign(real));
  add("fdim", rounded, oracle::positive_difference(real));
  add("fmin", either_zero, oracle::c_extreme(numeric::Extreme::minimum, real));
  add("fmax", either_zero, oracle::c_extreme(numeric::Extreme::maximum, real));
  add("nextafter", exact, oracle::next_after(real));
  add("fmod", exact, oracle::remainder(real, Rounding::toward_zero));
  add("remainder", exact, oracle::remainder(real, Rounding::nearest_even));
  add_with_two_results(
      suite, name_for(real, "remquo"),
      {"the remainder, and the sign and the low three bits of the quotient", "C++, IEEE 754"},
      "with_specified_quotient({}(a, b, &r1), r1)",
      {oracle::remainder(real, Rounding::nearest_even), oracle::low_bits_of_quotient(real)}, pairs);
}

void add_nan(Suite& suite, const ValueType& real) {
  const std::string name = name_for(real, "nan");
  const Oracle always = exactly(
      {.name = "true", .result = boolean, .operands = {u32}, .reference = [](const Operands&) {
         return numeric::Result{1};
       }});
  suite
      .sweeps(name, {"a quiet NaN, whatever the tag", "C++"},
              {with_support("nan", sweep_of(fmt::format("is_quiet_nan({}(tag_from(a).text))", name),
                                            always, inputs::thinned(inputs::values_of(u32))))})
      .voided_by({Relaxation::finite_math})
      .covers = {suite.covered(name, fmt::format("{}(const char*)", real.spelling))};
}

// A name that is overloaded for float and double.
Check& add_overloaded(Suite& suite, const std::string& name,
                      const std::function<Oracle(const ValueType&)>& oracle_for) {
  Check check{.rule = truth};
  for (const ValueType& real : {f32, f64}) {
    Oracle oracle = oracle_for(real);
    const bool of_one = oracle.golden().operands.size() == 1;
    std::string call = call_of(name, oracle);
    check.sweeps.push_back(
        sweep_of(std::move(call), std::move(oracle),
                 of_one ? operands_to_round(real) : tuples_of(2, real, Budget::integers)));
    check.covers.push_back(suite.covered(name, function_type(check.sweeps.back().signature)));
  }
  return suite.add(name, std::move(check));
}

void add_classification(Suite& suite) {
  struct Test {
    const char* name;
    const char* stem_of_int_form;
    Oracle (*oracle_for)(const ValueType&);
  };
  for (const Test& row : {
           Test{"isfinite", "__finite", oracle::is_finite},
           Test{"isinf", "__isinf",
                [](const ValueType& t) { return oracle::is_infinite(t, boolean); }},
           Test{"isnan", "__isnan", [](const ValueType& t) { return oracle::is_nan(t, boolean); }},
           Test{"signbit", "__signbit", oracle::has_sign_bit},
       }) {
    add_overloaded(suite, row.name, row.oracle_for);
    for (const ValueType& real : {f32, f64}) {
      const std::string name = name_for(real, row.stem_of_int_form);
      suite.function(name, truth, row.oracle_for(real), operands_to_round(real)).covers = {
          suite.covered(name, fmt::format("int({})", real.spelling))};
    }
  }
  const std::string not_in_cuda = "CUDA has no such function for device code";
  add_overloaded(suite, "isnormal", oracle::is_normal).only_on_amd(not_in_cuda);
  for (const auto& [name, relation] :
       std::initializer_list<std::pair<const char*, numeric::Relation>>{
           {"isgreater", {.greater = true}},
           {"isgreaterequal", {.equal = true, .greater = true}},
           {"isless", {.less = true}},
           {"islessequal", {.less = true, .equal = true}},
           {"islessgreater", {.less = true, .greater = true}},
           {"isunordered", {.unordered = true}}}) {
    add_overloaded(suite, name, [holds = relation](const ValueType& real) {
      Oracle oracle = oracle::comparison(holds, real, boolean);
      oracle.rests_on_cuda = nullptr;  // C defines these for NaNs too.
      return oracle;
    }).only_on_amd(not_in_cuda);
  }
}

}  // namespace

void add_exact_functions(Suite& suite) {
  for (const ValueType& real : {f32, f64}) {
    add_rounding(suite, real);
    add_parts(suite, real);
    add_arithmetic(suite, real);
    add_nan(suite, real);
  }
  add_classification(suite);
}

}  // namespace hipconform::math

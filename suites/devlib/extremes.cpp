// min, max and abs. Which overload a call picks is a part of what is tested.
#include <fmt/core.h>

#include "suites/devlib/devlib.hpp"
#include "suites/numeric/inputs/integer_tuples.hpp"
#include "suites/numeric/inputs/operands.hpp"
#include "suites/numeric/inputs/transforms.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/comparisons.hpp"
#include "suites/numeric/oracles/integers.hpp"

namespace hipconform::devlib {
namespace {

using numeric::Extreme;
using namespace type;

constexpr NamedType long_type{"long", i64.spelled("long")};

const Rule extreme{"the smaller or larger operand", "HIP, CUDA"};
const Rule as_unsigned{
    "the smaller or larger operand, once both are converted to the unsigned type", "CUDA"};
const Rule as_double{"the smaller or larger operand as a double, by the rule of fmin and fmax",
                     "CUDA"};
const Rule magnitude{"the magnitude, for every value but the least", "C++"};

Check& add_overload(Suite& suite, const std::string& function, std::string_view types,
                    const Rule& rule, std::vector<Sweep> sweeps) {
  Check check{.rule = rule, .sweeps = std::move(sweeps)};
  for (const Sweep& sweep : check.sweeps)
    check.covers.push_back(suite.covered(function, function_type(sweep.signature)));
  return suite.add(fmt::format("{}.{}", function, types), std::move(check));
}

void add_integers(Suite& suite, const std::string& function, Extreme which,
                  const NamedType& with_sign, const NamedType& without) {
  const auto sweep = [&](const ValueType& result, const ValueType& a, const ValueType& b) {
    return sweep_of(function + "(a, b)", oracle::integer_extreme(which, result, a, b),
                    inputs::integer_tuples(2, result.bits()));
  };
  for (const auto& [name, type] : {with_sign, without})
    add_overload(suite, function, name, extreme, {sweep(type, type, type)});
  // The mixed forms have the values of the unsigned one, and so can share its digests.
  std::vector<Sweep> mixed{sweep(without.type, with_sign.type, without.type),
                           sweep(without.type, without.type, with_sign.type)};
  for (Sweep& own : mixed) {
    own.shared_digests = {
        std::make_shared<const Sweep>(sweep(without.type, without.type, without.type))};
    own.shown = fmt::format("{}(({})a, ({})b)", function, own.signature.operands[0].spelling,
                            own.signature.operands[1].spelling);
  }
  add_overload(suite, function, fmt::format("{}_{}", with_sign.name, without.name), as_unsigned,
               std::move(mixed))
      .needing(feature::portable_profile());
}

// Operand `narrow` is a float, and the other a double.
Sweep mixed_reals(const std::string& function, Extreme which, std::size_t narrow) {
  Oracle oracle = oracle::c_extreme(which, f64);
  for (OneOf::Choice& choice : std::get<OneOf>(oracle.kind).choices) {
    GoldenFunction& golden = choice.function;
    golden.operands[narrow] = f32;
    golden.reference = [narrow, of_doubles = golden.reference](Operands x) {
      const Bits single = x.at(narrow);
      x.at(narrow) = numeric::binary32.is_signalling(single)
                         ? numeric::binary64.infinity() + 1
                         : convert(numeric::binary32, numeric::binary64, single).bits;
      return of_doubles(x);
    };
  }
  return sweep_of(function + "(a, b)", std::move(oracle), inputs::float_beside_double(narrow));
}

void add_reals(Suite& suite, const std::string& function, Extreme which) {
  const auto sweep = [&](const ValueType& real, InputSet pairs) {
    return sweep_of(function + "(a, b)", oracle::c_extreme(which, real), std::move(pairs));
  };
  using numeric::Operation;
  add_overload(suite, function, "float", ordering,
               {sweep(f32, inputs::operands_for(Operation::add, f32))});
  add_overload(suite, function, "double", ordering,
               {sweep(f64, inputs::with_few_rows(inputs::operands_for(Operation::add, f64)))});
  add_overload(suite, function, "float_double", as_double,
               {mixed_reals(function, which, 0), mixed_reals(function, which, 1)})
      .needing(feature::portable_profile());
}

void add_absolute(Suite& suite, const std::string& function, const NamedType& integer) {
  const ValueType& type = integer.type;
  add_overload(
      suite, function, integer.name, magnitude,
      {sweep_of(function + "(a)", oracle::integer_absolute(type),
                inputs::without(type.integer_format().lowest(), inputs::values_of(type)))});
}

}  // namespace

void add_extremes(Suite& suite) {
  for (const auto& [function, which] :
       {std::pair{"min", Extreme::minimum}, {"max", Extreme::maximum}}) {
    add_integers(suite, function, which, {"int", i32}, {"uint", u32});
    add_integers(suite, function, which, long_type, {"ulong", u64.spelled("unsigned long")});
    add_integers(suite, function, which, {"ll", i64}, {"ull", u64});
    add_reals(suite, function, which);
  }
  for (const NamedType& integer : {NamedType{"int", i32}, long_type, {"ll", i64}})
    add_absolute(suite, "abs", integer);
  add_absolute(suite, "labs", long_type);
  add_absolute(suite, "llabs", {"ll", i64});
}

}  // namespace hipconform::devlib

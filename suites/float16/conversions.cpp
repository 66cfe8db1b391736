#include "suites/numeric/oracles/conversions.hpp"

#include <fmt/core.h>

#include "suites/float16/float16.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/moves.hpp"

namespace hipconform::float16 {

const Rule narrowing{
    "the value, rounded once in the mode that the suffix names, or to nearest even", "IEEE 754"};
const Rule from_integer{
    "the integer, rounded in the mode that the suffix names, or to nearest even", "IEEE 754"};
const Rule widening{"the same value, exactly", "IEEE 754"};
const Rule to_integer{
    "the value, rounded to an integer in the mode that the suffix names, or toward "
    "zero; it saturates, and NaN gives 0, or 2^63 in 64 bits",
    "IEEE 754, CUDA"};

namespace {

using numeric::Rounding;
using namespace type;

const Rule to_truth{"false for either zero, and true for every other value", "C++"};

// Construction and assignment.
Check& add_inward(Suite& suite, const Types& types, std::string_view member, const NamedType& from,
                  const std::string& expression, std::string_view shown) {
  const std::string operand = fmt::format("({}) a", from.type.spelling);
  return add_member(suite, types, types.scalar, fmt::format("{}_{}", member, from.name),
                    "from_arithmetic", from.type.is_floating() ? narrowing : from_integer,
                    {shown_as(fmt::format("{}{})", shown, operand),
                              conversion_to(types.scalar, expression, from.type))});
}

}  // namespace

Sweep conversion_to(const ValueType& to, std::string expression, const ValueType& from,
                    Rounding mode) {
  return sweep_of(std::move(expression), oracle::conversion(from, to, mode),
                  inputs::values_to_round(from, to));
}

Oracle conversion_from(const ValueType& from, const ValueType& to, Rounding mode) {
  if (to.is_floating() || to.is_bool()) return oracle::conversion(from, to);
  return oracle::saturating_conversion(from, to, mode);
}

void add_float_conversions(Suite& suite, const Types& types) {
  const ValueType& real = types.scalar;
  const Oracle narrow = oracle::conversion(f32, real);
  const InputSet floats = inputs::values_to_round(f32, real);
  suite.function(types.named("__float2{0}"), narrowing, narrow, floats);
  suite.lanewise(types.named("__float22{0}2_rn"), narrowing, narrow, floats);

  const Oracle widen = oracle::conversion(real, f32);
  suite.function(types.named("__{0}2float"), widening, widen, inputs::values_of(real));
  suite.lanewise(types.named("__{0}22float2"), widening, widen, inputs::values_of(real));
  for (const unsigned lane : {0, 1}) {
    suite.function(lane == 0 ? "__low2float" : "__high2float", widening,
                   composed(widen, oracle::moved_parts(real, {*types.pair}, {{0, lane}})),
                   inputs::packed_values_of(*types.pair));
  }
}

std::vector<NamedType> arithmetic_types() {
  return {{"float", f32},
          {"double", f64},
          {"bool", boolean},
          {"char", i8.spelled("char")},
          {"schar", i8},
          {"uchar", u8},
          {"short", i16},
          {"ushort", u16},
          {"int", i32},
          {"uint", u32},
          {"long", i64.spelled("long")},
          {"ulong", u64.spelled("unsigned long")},
          {"ll", i64},
          {"ull", u64}};
}

void add_constructor(Suite& suite, const Types& types, const NamedType& from) {
  const std::string opening = fmt::format("{}(", types.scalar.spelling);
  add_inward(suite, types, "from", from, opening + "a)", opening);
}

Check& add_assignment(Suite& suite, const Types& types, const NamedType& from) {
  return add_inward(suite, types, "assign", from,
                    fmt::format("hc::assigned<{}>(a)", types.scalar.spelling), "(h = ");
}

void add_conversion_operator(Suite& suite, const Types& types, const NamedType& to) {
  const auto& [name, type] = to;
  const ValueType& real = types.scalar;
  const Rule& to_number = type.is_floating() ? widening : to_integer;
  const Sweep cast =
      sweep_of(fmt::format("static_cast<{}>(a)", type.spelling),
               conversion_from(real, type, Rounding::toward_zero), inputs::values_of(real));
  add_member(suite, types, real, fmt::format("to_{}", name), "to_arithmetic",
             type.is_bool() ? to_truth : to_number,
             {shown_as(fmt::format("({}) {}(a)", type.spelling, real.spelling), cast)});
}

}  // namespace hipconform::float16

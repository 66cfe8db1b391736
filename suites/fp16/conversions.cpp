#include <fmt/core.h>

#include "suites/fp16/fp16.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/conversions.hpp"
#include "suites/numeric/oracles/moves.hpp"

namespace hipconform::fp16 {
namespace {

using numeric::Rounding;
using namespace type;

const Rule narrowing{
    "the value, rounded once in the mode that the suffix names, or to nearest even", "IEEE 754"};
const Rule from_integer{
    "the integer, rounded to half in the mode that the suffix names, or to "
    "nearest even",
    "IEEE 754"};
const Rule widening{"the same value, exactly", "IEEE 754"};
const Rule to_integer{
    "the value, rounded to an integer in the mode that the suffix names, or toward "
    "zero; it saturates, and NaN gives 0, or 2^63 in 64 bits",
    "IEEE 754, CUDA"};
const Rule to_truth{"false for either zero, and true for every other value", "C++"};

Sweep to_half(std::string expression, const ValueType& from,
              Rounding mode = Rounding::nearest_even) {
  return sweep_of(std::move(expression), oracle::conversion(from, f16, mode),
                  inputs::values_to_round(from, f16));
}

Oracle from_half(const ValueType& to, Rounding mode) {
  if (to.is_floating() || to.is_bool()) return oracle::conversion(f16, to);
  return oracle::saturating_conversion(f16, to, mode);
}

void add_rounded_functions(Suite& suite, Rounding mode) {
  const auto add_to_half = [&](std::string_view stem, const Rule& rule, const ValueType& from) {
    const std::string name = fmt::format("__{}2half{}", stem, suffix_of(mode));
    suite.sweeps(name, rule, {to_half(name + "(a)", from, mode)});
  };
  add_to_half("float", narrowing, f32);
  for (const auto& [name, type] : std::initializer_list<NamedType>{{"short", i16},
                                                                   {"ushort", u16},
                                                                   {"int", i32},
                                                                   {"uint", u32},
                                                                   {"ll", i64},
                                                                   {"ull", u64}}) {
    add_to_half(name, from_integer, type);
    suite.function(fmt::format("__half2{}{}", name, suffix_of(mode)), to_integer,
                   from_half(type, mode), inputs::values_of(f16));
  }
}

void add_float_functions(Suite& suite) {
  const Oracle narrow = oracle::conversion(f32, f16);
  const InputSet floats = inputs::values_to_round(f32, f16);
  suite.function("__float2half", narrowing, narrow, floats);
  suite.function("__float2half2_rn", narrowing,
                 composed(oracle::moved_parts(f16x2, {f16}, {{0, 0}, {0, 0}}), narrow), floats);
  suite.lanewise("__float22half2_rn", narrowing, narrow, floats);
  suite.sweeps(
      "__floats2half2_rn", narrowing,
      {in_lanes(to_half("__floats2half2_rn(a, b)", f32), 2, Signature{{f16x2}, {f32, f32}})});

  const Oracle widen = oracle::conversion(f16, f32);
  suite.function("__half2float", widening, widen, inputs::values_of(f16));
  suite.lanewise("__half22float2", widening, widen, inputs::values_of(f16));
  for (const unsigned lane : {0, 1}) {
    suite.function(lane == 0 ? "__low2float" : "__high2float", widening,
                   composed(widen, oracle::moved_parts(f16, {f16x2}, {{0, lane}})),
                   inputs::packed_values_of(f16x2));
  }
}

// Construction, assignment and conversion operators.
void add_members(Suite& suite, const NamedType& other) {
  const auto add = [&](std::string_view member, const char* covered, const Rule& rule,
                       Sweep sweep) -> Check& {
    return suite.add(
        fmt::format("__half::{}_{}", member, other.name),
        {.covers = {suite.covered(covered)}, .rule = rule, .sweeps = {std::move(sweep)}});
  };
  const auto& [name, type] = other;
  const Rule& inward = type.is_floating() ? narrowing : from_integer;
  const std::string operand = fmt::format("({}) a", type.spelling);
  add("from", "__half::from_arithmetic", inward,
      shown_as("__half(" + operand + ")", to_half("__half(a)", type)));

  Check& assignment = add("assign", "__half::from_arithmetic", inward,
                          shown_as("(h = " + operand + ")", to_half("hc::assigned(a)", type)));
  if (name == "long" || name == "ulong") {
    assignment.only_on_amd(fmt::format("CUDA's __half has no assignment from {}", type.spelling));
  }

  const Rule& to_number = type.is_floating() ? widening : to_integer;
  const Sweep cast = sweep_of(fmt::format("static_cast<{}>(a)", type.spelling),
                              from_half(type, Rounding::toward_zero), inputs::values_of(f16));
  add("to", "__half::to_arithmetic", type.is_bool() ? to_truth : to_number,
      shown_as(fmt::format("({}) __half(a)", type.spelling), cast));
}

}  // namespace

void add_conversions(Suite& suite) {
  add_float_functions(suite);
  for (const Rounding mode : numeric::every_rounding_mode) add_rounded_functions(suite, mode);
  for (const NamedType& other : std::initializer_list<NamedType>{
           {"float", f32},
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
           {"ull", u64},
       }) {
    add_members(suite, other);
  }
}

}  // namespace hipconform::fp16

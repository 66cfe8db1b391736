// A catalogue of the kinds of check that the harness offers. Each right one has a wrong one beside
// it.
#include "embedded/sample_files.hpp"
#include "runner/cli/command_line.hpp"
#include "suites/harness/features.hpp"
#include "suites/harness/suite.hpp"
#include "suites/numeric/inputs/operands.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"
#include "suites/numeric/oracles/comparisons.hpp"
#include "suites/numeric/oracles/conversions.hpp"

namespace hipconform {
namespace {

using numeric::Operation;
using namespace type;

Check& add(Suite& suite, const std::string& name, Sweep sweep) {
  return suite.sweeps(name, {"what its oracle says", "IEEE 754"}, {std::move(sweep)});
}

void add_formats(Suite& suite) {
  constexpr ValueType bf16{"unsigned short", numeric::bfloat16};
  const auto sum = [&](const char* expression) {
    return sweep_of(expression, oracle::arithmetic(Operation::add, bf16),
                    inputs::operands_for(Operation::add, bf16));
  };
  add(suite, "bf16", sum("sample::add_bf16(a, b)"));
  add(suite, "bf16.wrong", sum("sample::nan_for_infinity(sample::add_bf16(a, b))"));

  constexpr ValueType fnuz{"unsigned char", numeric::e4m3_fnuz};
  const auto negation = [&](const char* expression) {
    return sweep_of(expression, oracle::negation(fnuz), inputs::values_of(fnuz));
  };
  add(suite, "fnuz", negation("(a & 0x7f) == 0 ? a : a ^ 0x80"));
  add(suite, "fnuz.wrong", negation("a ^ 0x80"));
}

void add_lanes(Suite& suite) {
  const auto negation = [](const char* expression, const ValueType& vector) {
    const ValueType lane{"", vector.format};
    return in_lanes(sweep_of(expression, oracle::negation(lane), inputs::values_of(lane)),
                    vector.lanes, Signature{{vector}, {vector}});
  };
  constexpr ValueType fp8x4{"unsigned", numeric::e4m3, 4};
  add(suite, "fp8x4", negation("a ^ 0x80808080u", fp8x4));
  add(suite, "fp8x4.wrong", negation("a ^ 0x80008080u", fp8x4));
  constexpr ValueType fp6x32{"sample::Fp6x32", numeric::e2m3, 32};
  add(suite, "fp6x32", negation("sample::negate(a, 32)", fp6x32));
  add(suite, "fp6x32.wrong", negation("sample::negate(a, 31)", fp6x32));

  const auto conversion = [](const char* expression) {
    return in_lanes(sweep_of(expression, oracle::conversion(i32, f32), inputs::values_of(i32)), 4,
                    Signature{{{"float4", f32.format, 4}}, {{"int4", i32.format, 4}}});
  };
  add(suite, "float4", conversion("sample::to_floats(a)"));
  add(suite, "float4.wrong", conversion("sample::last_two_swapped(sample::to_floats(a))"));
}

void add_results(Suite& suite) {
  const auto both = [](const char* expression) {
    return sweep_of(
        expression,
        {oracle::arithmetic(Operation::add, f64), oracle::arithmetic(Operation::multiply, f64)},
        inputs::operands_for(Operation::add, f64));
  };
  add(suite, "two_results", both("sample::sum_and_product(a, b, &r1)"));
  add(suite, "two_results.wrong", both("a + b"));
}

void add_oracles(Suite& suite) {
  const InputSet few{
      "a few floats", [](Depth, std::uint64_t) {
        return Domain{{cross(in_operand(0, counting(512, 23)), in_operand(0, counting(64, 17)))}};
      }};
  const Oracle within = oracle::bounded({"sqrt", mpfr_sqrt}, f32, 1);
  add(suite, "within", sweep_of("sample::root(a, 1)", within, few));
  add(suite, "within.wrong", sweep_of("sample::root(a, 2)", within, few));

  const Oracle minimum = oracle::c_extreme(numeric::Extreme::minimum, f32);
  const InputSet pairs = inputs::operands_for(Operation::add, f32);
  add(suite, "one_of", sweep_of("a < b || b != b ? a : b", minimum, pairs));
  add(suite, "one_of.wrong", sweep_of("a < b ? a : b", minimum, pairs));
}

void add_needs(Suite& suite) {
  const auto call = [](const std::string& name) {
    return sweep_of(name + "(a)", oracle::conversion(i32, f32), inputs::values_of(i32));
  };
  const auto optional = [&](const char* check, const std::string& name) {
    add(suite, check, call(name))
        .needing(feature::any_declared({{name, "int"}}, "there is no " + name));
  };
  optional("declared", "__int2float_rn");
  optional("undeclared", "__no_such_function");
  add(suite, "unknown", call("__no_such_function_either"));
  add(suite, "no_such_feature", call("__no_such_function_at_all"))
      .needing({"never",
                {SkipKind::not_applicable, "it is never there"},
                CompilerTest{.condition = "false"}});
}

Catalogue sample_catalogue() {
  Suite suite("sample",
              {.support = std::string(embedded_text(sample_files(), "sample_checks.hip"))});
  add_formats(suite);
  add_lanes(suite);
  add_results(suite);
  add_oracles(suite);
  add_needs(suite);
  return Catalogue(suite.take_checks());
}

}  // namespace
}  // namespace hipconform

int main(int argc, char** argv) {
  return hipconform::run_command_line(argc, argv, hipconform::sample_catalogue);
}

#include "suites/numeric/oracles/arithmetic.hpp"

#include <fmt/core.h>

#include "suites/float16/float16.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/transforms.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/comparisons.hpp"

namespace hipconform::float16 {

const Rule rounded{"the exact result, rounded once to nearest even", "IEEE 754"};
const Rule ordering{"the larger or smaller operand, with -0 below +0; a NaN loses to a number",
                    "IEEE 754, CUDA"};

namespace {

using numeric::Operation;

const Rule uncontracted{
    "the exact result, rounded once to nearest even, and never fused with another operation",
    "IEEE 754, HIP"};
const Rule assigning{
    "stores the exact result, rounded once to nearest even, and returns its operand",
    "IEEE 754, C++"};
const Rule stepping{
    "adds or subtracts 1; the prefix form returns its operand, and the postfix "
    "form the old value",
    "IEEE 754, C++"};

void add_operator(Suite& suite, const Types& types, const std::string& symbol,
                  Operation operation) {
  const Oracle oracle = oracle::arithmetic(operation, types.scalar);
  const InputSet pairs = inputs::pairs_of(types.scalar);
  add_for_both_types(suite, types, "operator" + symbol, rounded,
                     {sweep_of("a " + symbol + " b", oracle, pairs)});
  const std::string assignment = "a " + symbol + "= b";
  add_for_both_types(suite, types, "operator" + symbol + "=", assigning,
                     {shown_as("(" + assignment + ")",
                               sweep_of("hc::in_place(" + assignment + ", a)", oracle, pairs))});
}

void add_step(Suite& suite, const Types& types, const std::string& symbol, Bits addend) {
  const ValueType& real = types.scalar;
  const Oracle stepped = oracle::add_constant(real, addend);
  // Adding -0 changes no value.
  const Oracle unchanged = oracle::add_constant(real, real.float_format().sign());
  const InputSet values = inputs::values_of(real);
  const std::string prefix = symbol + "a";
  const std::string postfix = "a" + symbol;
  add_for_both_types(
      suite, types, "operator" + symbol, stepping,
      {shown_as(symbol + "(a)", sweep_of("hc::in_place(" + prefix + ", a)", stepped, values)),
       shown_as("x after (x = a)" + symbol,
                sweep_of("hc::after(" + postfix + ", a)", stepped, values)),
       shown_as("(a)" + symbol, sweep_of(postfix, unchanged, values))});
}

// `in_sum` is a * b + c with the function as one step. Its {0} is the 2 of the packed forms.
void add_uncontracted(Suite& suite, const Types& types, std::string_view stem, Operation operation,
                      std::string_view in_sum) {
  const ValueType& real = types.scalar;
  for (const ValueType& type : {real, *types.pair}) {
    const std::string_view two = type.lanes == 2 ? "2" : "";
    const std::string name = fmt::format("__h{}{}_rn", stem, two);
    std::vector<Sweep> sweeps{
        sweep_of(name + "(a, b)", oracle::arithmetic(operation, real), inputs::pairs_of(real)),
        sweep_of(fmt::format(fmt::runtime(in_sum), two), oracle::multiply_then_add(real),
                 inputs::thinned(inputs::triples_of(real)))};
    sweeps.back().recognised = {oracle::arithmetic(Operation::multiply_add, real).golden(),
                                Mismatch::fused_value};
    if (type.lanes == 2) {
      for (Sweep& sweep : sweeps) sweep = in_lanes(std::move(sweep));
    }
    suite.sweeps(name, uncontracted, std::move(sweeps))
        .needing(feature::optional(
            "16-bit arithmetic that is never fused",
            feature::any_declared(
                {{"__hadd_rn", spelling_of({real, real})}},
                "the headers lack __hadd_rn and its kin, which came with HIP 7")));
  }
}

}  // namespace

void add_arithmetic(Suite& suite, const Types& types, const InputSet& triples) {
  struct Row {
    const char* scalar;
    const char* packed;
    Operation operation;
  };
  const ValueType& real = types.scalar;
  const InputSet pairs = inputs::pairs_of(real);
  for (const Row& row : {
           Row{"__hadd", "__hadd2", Operation::add},
           Row{"__hsub", "__hsub2", Operation::subtract},
           Row{"__hmul", "__hmul2", Operation::multiply},
           Row{"__hdiv", "__h2div", Operation::divide},
           Row{"__hfma", "__hfma2", Operation::multiply_add},
       }) {
    const Oracle oracle = oracle::arithmetic(row.operation, real);
    const InputSet& operands = row.operation == Operation::multiply_add ? triples : pairs;
    suite.function(row.scalar, rounded, oracle, operands);
    suite.lanewise(row.packed, rounded, oracle, operands);
  }

  using enum numeric::Extreme;
  using enum numeric::NanOperand;
  suite.function("__hmax", ordering, oracle::extreme(maximum, loses, real), pairs);
  suite.function("__hmin", ordering, oracle::extreme(minimum, loses, real), pairs);
}

void add_uncontracted_arithmetic(Suite& suite, const Types& types) {
  add_uncontracted(suite, types, "add", Operation::add, "__hadd{0}_rn(__hmul{0}(a, b), c)");
  add_uncontracted(suite, types, "sub", Operation::subtract,
                   "__hsub{0}_rn(__hmul{0}(a, b), __hneg{0}(c))");
  add_uncontracted(suite, types, "mul", Operation::multiply, "__hadd{0}(__hmul{0}_rn(a, b), c)");
}

void add_arithmetic_operators(Suite& suite, const Types& types) {
  add_operator(suite, types, "+", Operation::add);
  add_operator(suite, types, "-", Operation::subtract);
  add_operator(suite, types, "*", Operation::multiply);
  add_operator(suite, types, "/", Operation::divide);
  const numeric::FloatFormat format = types.scalar.float_format();
  add_step(suite, types, "++", format.one());
  add_step(suite, types, "--", format.one() | format.sign());
}

}  // namespace hipconform::float16

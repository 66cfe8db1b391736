#include "suites/numeric/oracles/arithmetic.hpp"
#include "suites/fp16/fp16.hpp"
#include "suites/numeric/inputs/operands.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/comparisons.hpp"

namespace hipconform::fp16 {
namespace {

using numeric::binary16;
using numeric::Operation;
using type::f16;

const Rule rounded{"the exact result, rounded once to nearest even", "IEEE 754"};
const Rule saturated{"the rounded result clamped to [0, 1]; a NaN result becomes 0",
                     "IEEE 754, CUDA"};
const Rule assigning{
    "stores the exact result, rounded once to nearest even, and returns its operand",
    "IEEE 754, C++"};
const Rule stepping{
    "adds or subtracts 1; the prefix form returns its operand, and the postfix "
    "form the old value",
    "IEEE 754, C++"};
const Rule ordering{"the larger or smaller operand, with -0 below +0; a NaN loses to a number",
                    "IEEE 754, CUDA"};
const Rule ordering_with_nan{
    "the larger or smaller operand, with -0 below +0; NaN if either is NaN", "IEEE 754, CUDA"};

void add_operator(Suite& suite, const std::string& symbol, Operation operation) {
  const Oracle oracle = oracle::arithmetic(operation, f16);
  const InputSet pairs = inputs::pairs_of(f16);
  add_for_both_types(suite, "operator" + symbol, rounded,
                     {sweep_of("a " + symbol + " b", oracle, pairs)});
  const std::string assignment = "a " + symbol + "= b";
  add_for_both_types(suite, "operator" + symbol + "=", assigning,
                     {shown_as("(" + assignment + ")",
                               sweep_of("hc::in_place(" + assignment + ", a)", oracle, pairs))});
}

void add_step(Suite& suite, const std::string& symbol, Bits addend) {
  const Oracle stepped = oracle::add_constant(f16, addend);
  const Oracle unchanged =
      oracle::add_constant(f16, binary16.sign());  // Adding -0 changes no value.
  const InputSet halves = inputs::values_of(f16);
  const std::string prefix = symbol + "a";
  const std::string postfix = "a" + symbol;
  add_for_both_types(
      suite, "operator" + symbol, stepping,
      {shown_as(symbol + "(a)", sweep_of("hc::in_place(" + prefix + ", a)", stepped, halves)),
       shown_as("x after (x = a)" + symbol,
                sweep_of("hc::after(" + postfix + ", a)", stepped, halves)),
       shown_as("(a)" + symbol, sweep_of(postfix, unchanged, halves))});
}

}  // namespace

void add_arithmetic(Suite& suite) {
  struct Row {
    const char* scalar;
    const char* packed;
    Operation operation;
    bool saturates = false;
  };
  for (const Row& row : {
           Row{"__hadd", "__hadd2", Operation::add},
           Row{"__hsub", "__hsub2", Operation::subtract},
           Row{"__hmul", "__hmul2", Operation::multiply},
           Row{"__hdiv", "__h2div", Operation::divide},
           Row{"__hfma", "__hfma2", Operation::multiply_add},
           Row{"__hadd_sat", "__hadd2_sat", Operation::add, true},
           Row{"__hsub_sat", "__hsub2_sat", Operation::subtract, true},
           Row{"__hmul_sat", "__hmul2_sat", Operation::multiply, true},
           Row{"__hfma_sat", "__hfma2_sat", Operation::multiply_add, true},
       }) {
    const Oracle exact = oracle::arithmetic(row.operation, f16);
    const Oracle oracle = row.saturates ? oracle::saturated(exact) : exact;
    const Rule& rule = row.saturates ? saturated : rounded;
    suite.function(row.scalar, rule, oracle, inputs::operands_for(row.operation, f16));
    suite.lanewise(row.packed, rule, oracle, inputs::operands_for(row.operation, f16));
  }

  using enum numeric::Extreme;
  using enum numeric::NanOperand;
  const InputSet pairs = inputs::pairs_of(f16);
  suite.function("__hmax", ordering, oracle::extreme(maximum, loses, f16), pairs);
  suite.function("__hmin", ordering, oracle::extreme(minimum, loses, f16), pairs);
  suite.function("__hmax_nan", ordering_with_nan, oracle::extreme(maximum, wins, f16), pairs);
  suite.function("__hmin_nan", ordering_with_nan, oracle::extreme(minimum, wins, f16), pairs);

  add_operator(suite, "+", Operation::add);
  add_operator(suite, "-", Operation::subtract);
  add_operator(suite, "*", Operation::multiply);
  add_operator(suite, "/", Operation::divide);
  add_step(suite, "++", binary16.one());
  add_step(suite, "--", binary16.one() | binary16.sign());
}

}  // namespace hipconform::fp16

#include <fmt/core.h>

#include "suites/fp16/inputs.hpp"
#include "suites/fp16/table.hpp"
#include "suites/golden/operations.hpp"

namespace hipconform::fp16 {
namespace {

using golden::binary16;
using golden::Result;
using golden::Rounding;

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

enum class Clamp { no, to_unit };

// The operands of a run of cases, as floats.
struct Floats {
  golden::SimdLevel level;
  std::size_t count;
  std::array<const float*, 3> operands;
};

// For + - * / the nearest float rounds to the right half: 24 bits make rounding twice harmless.
template <class Operation>
void nearest_float(const Floats& in, float* out) {
  golden::generate(
      in.level, out, in.count,
      [a = in.operands[0], b = in.operands[1]](std::size_t i) { return Operation()(a[i], b[i]); });
}

// `in_float` gives floats that round to the right halves.
template <unsigned Arity, Clamp clamp, class Plain>
ValueRule arithmetic(const std::string& name, Plain plain,
                     void (*in_float)(const Floats&, float*)) {
  ValueRule rule{.name = name + (clamp == Clamp::no ? " f16" : " f16 saturated"),
                 .signature = {type::f16, std::vector(Arity, type::f16)},
                 .freedom = Freedom::any_nan,
                 .plain = plain};
  if (clamp == Clamp::to_unit) {
    rule.freedom = Freedom::zero_sign;
    rule.plain = [plain](const Operands& x) { return golden::saturate(binary16, plain(x)); };
    rule.rests_on_cuda = [plain](const Operands& x) { return binary16.is_nan(plain(x).bits); };
  }
  rule.fast = [in_float](const Cases& cases, ResultWords& out) {
    std::array<PerCase<float>, Arity> scratch;
    Floats in{cases.level, cases.count, {}};
    for (unsigned k = 0; k < Arity; ++k) in.operands[k] = half_operand(cases, k, scratch[k]);
    float* values = scratch[0].data();
    in_float(in, values);
    if (clamp == Clamp::to_unit) {
      golden::generate(cases.level, values, cases.count, [values](std::size_t i) {
        const float at_least_zero = values[i] > 0 ? values[i] : 0;
        return at_least_zero < 1 ? at_least_zero : 1;
      });
    }
    golden::narrow_to_halves(cases.level, values, Rounding::nearest_even, out[0].data(),
                             cases.count);
  };
  return rule;
}

template <Clamp clamp = Clamp::no>
ValueRule add() {
  return arithmetic<2, clamp>(
      "add", [](const Operands& x) { return golden::add(binary16, x[0], x[1]); },
      nearest_float<std::plus<>>);
}

template <Clamp clamp = Clamp::no>
ValueRule subtract() {
  return arithmetic<2, clamp>(
      "subtract", [](const Operands& x) { return golden::subtract(binary16, x[0], x[1]); },
      nearest_float<std::minus<>>);
}

template <Clamp clamp = Clamp::no>
ValueRule multiply() {
  return arithmetic<2, clamp>(
      "multiply", [](const Operands& x) { return golden::multiply(binary16, x[0], x[1]); },
      nearest_float<std::multiplies<>>);
}

ValueRule divide() {
  return arithmetic<2, Clamp::no>(
      "divide", [](const Operands& x) { return golden::divide(binary16, x[0], x[1]); },
      nearest_float<std::divides<>>);
}

// The product is exact in a float, but the nearest float to the sum would round twice.
template <Clamp clamp = Clamp::no>
ValueRule multiply_add() {
  return arithmetic<3, clamp>(
      "multiply-add",
      [](const Operands& x) { return golden::multiply_add(binary16, x[0], x[1], x[2]); },
      [](const Floats& in, float* out) {
        const auto [a, b, c] = in.operands;
        golden::multiply_add_to_odd(in.level, a, b, c, out, in.count);
      });
}

ValueRule add_constant(Bits addend) {
  return {.name = fmt::format("add {:#x} f16", addend),
          .signature = {type::f16, {type::f16}},
          .freedom = Freedom::any_nan,
          .plain = [addend](const Operands& x) { return golden::add(binary16, x[0], addend); }};
}

ValueRule extreme(golden::Extreme which, golden::NanOperand nan) {
  const bool nan_wins = nan == golden::NanOperand::wins;
  const bool minimum = which == golden::Extreme::minimum;
  return {
      .name = fmt::format("{}{} f16", minimum ? "minimum" : "maximum", nan_wins ? "" : " number"),
      .signature = {type::f16, {type::f16, type::f16}},
      .freedom = Freedom::any_nan,
      .plain = [=](const Operands& x) { return Result{extreme(binary16, which, nan, x[0], x[1])}; },
      .fast =
          [=](const Cases& cases, ResultWords& out) {
            // Ranks halves so that the one to choose is the higher.
            const std::uint32_t reverse = minimum ? 0xffff : 0;
            const std::uint32_t nan_rank = nan_wins ? 0xffff : 0;
            const auto is_nan = [](std::uint32_t x) { return (x & 0x7fff) > 0x7c00; };
            const auto rank = [=](std::uint32_t x) {
              return is_nan(x) ? nan_rank : x ^ (x < 0x8000 ? 0x8000 : 0xffff) ^ reverse;
            };
            golden::generate(cases.level, out[0].data(), cases.count, [=](std::size_t i) {
              const std::uint32_t a = cases.word(0, i);
              const std::uint32_t b = cases.word(1, i);
              const std::uint32_t chosen = rank(a) > rank(b) ? a : b;
              return is_nan(chosen) ? 0x7e00 : chosen;
            });
          },
      .rests_on_cuda =
          [nan_wins](const Operands& x) {
            if (binary16.is_nan(x[0]) || binary16.is_nan(x[1])) return !nan_wins;
            return binary16.is_zero(x[0] | x[1]) && x[0] != x[1];
          }};
}

void add_operator(Table& table, const std::string& symbol, const ValueRule& golden) {
  table.for_both_types("operator" + symbol, rounded,
                       {sweep_of("a " + symbol + " b", golden, half_pairs())});
  const std::string assignment = "a " + symbol + "= b";
  table.for_both_types(
      "operator" + symbol + "=", assigning,
      {shown_as("(" + assignment + ")",
                sweep_of("hc::in_place(" + assignment + ", a)", golden, half_pairs()))});
}

void add_step(Table& table, const std::string& symbol, Bits addend) {
  const ValueRule stepped = add_constant(addend);
  const std::string prefix = symbol + "a";
  const std::string postfix = "a" + symbol;
  table.for_both_types(
      "operator" + symbol, stepping,
      {shown_as(symbol + "(a)", sweep_of("hc::in_place(" + prefix + ", a)", stepped, halves())),
       shown_as("x after (x = a)" + symbol,
                sweep_of("hc::after(" + postfix + ", a)", stepped, halves())),
       // Adding -0 changes no value.
       shown_as("(a)" + symbol, sweep_of(postfix, add_constant(binary16.sign()), halves()))});
}

}  // namespace

void add_arithmetic(Table& table) {
  struct Row {
    const char* scalar;
    const char* packed;
    const Rule& rule;
    ValueRule golden;
  };
  for (const Row& row : {
           Row{"__hadd", "__hadd2", rounded, add()},
           Row{"__hsub", "__hsub2", rounded, subtract()},
           Row{"__hmul", "__hmul2", rounded, multiply()},
           Row{"__hdiv", "__h2div", rounded, divide()},
           Row{"__hfma", "__hfma2", rounded, multiply_add()},
           Row{"__hadd_sat", "__hadd2_sat", saturated, add<Clamp::to_unit>()},
           Row{"__hsub_sat", "__hsub2_sat", saturated, subtract<Clamp::to_unit>()},
           Row{"__hmul_sat", "__hmul2_sat", saturated, multiply<Clamp::to_unit>()},
           Row{"__hfma_sat", "__hfma2_sat", saturated, multiply_add<Clamp::to_unit>()},
       }) {
    const InputSet inputs =
        row.golden.signature.operands.size() == 2 ? half_pairs() : half_triples();
    table.function(row.scalar, row.rule, row.golden, inputs);
    table.lanewise(row.packed, row.rule, row.golden, inputs);
  }

  using enum golden::Extreme;
  using enum golden::NanOperand;
  table.function("__hmax", ordering, extreme(maximum, loses), half_pairs());
  table.function("__hmin", ordering, extreme(minimum, loses), half_pairs());
  table.function("__hmax_nan", ordering_with_nan, extreme(maximum, wins), half_pairs());
  table.function("__hmin_nan", ordering_with_nan, extreme(minimum, wins), half_pairs());

  add_operator(table, "+", add());
  add_operator(table, "-", subtract());
  add_operator(table, "*", multiply());
  add_operator(table, "/", divide());
  add_step(table, "++", binary16.one());
  add_step(table, "--", binary16.one() | binary16.sign());
}

}  // namespace hipconform::fp16

#include "suites/complex/complex.hpp"

#include <fmt/core.h>

#include "embedded/complex_files.hpp"
#include "suites/complex/formulas.hpp"
#include "suites/harness/result_types.hpp"
#include "suites/numeric/inputs/operands.hpp"
#include "suites/numeric/inputs/transforms.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"
#include "suites/numeric/oracles/conversions.hpp"
#include "suites/numeric/oracles/moves.hpp"

namespace hipconform::complex {
namespace {

using numeric::Operation;

const Rule moving{"moves the parts that its name says, unchanged", "HIP"};
const Rule conjugating{"negates the imaginary part", "HIP"};
const Rule partwise{"the exact result in each part, rounded once to nearest even", "IEEE 754"};

// The functions of float, or those of double.
class Functions {
 public:
  Functions(Suite& suite, const ValueType& real)
      : suite_(suite),
        real_(real),
        suffix_(real.bits() == 32 ? "f" : ""),
        type_(real.bits() == 32 ? "hipFloatComplex" : "hipDoubleComplex") {}

  void add_all() {
    add_moves();
    for (const auto& [stem, operation] :
         {std::pair{"hipCadd", Operation::add}, {"hipCsub", Operation::subtract}}) {
      suite_.lanewise(stem + suffix_, partwise, oracle::arithmetic(operation, real_),
                      inputs::operands_for(operation, real_));
    }
    // No document gives a bound. These are what the usual formulas can lose, with a division and a
    // square root of up to 3 ULP.
    add_formula("hipCsqabs", Formula::squared_modulus, 2).only_on_amd("CUDA has no such function");
    add_formula("hipCmul", Formula::product, 2);
    add_formula("hipCfma", Formula::multiply_add, 3);
    for (const Range range : {Range::moderate, Range::extreme}) {
      add_formula("hipCabs", Formula::modulus, 6, range);
      add_formula("hipCdiv", Formula::quotient, 16, range);
    }
  }

 private:
  // "hipFloatComplex{a, b}"
  std::string number(std::string_view parts) const { return fmt::format("{}{{{}}}", type_, parts); }

  Check& add(const std::string& id, const std::string& function, const std::string& operands,
             Rule rule, std::vector<Oracle> oracles, InputSet inputs) {
    const std::string call = function + "(" + operands + ")";
    const bool is_complex = oracles.size() == 2;
    return suite_.add(
        id, {.covers = {suite_.covered(function)},
             .rule = std::move(rule),
             .sweeps = {shown_as(call, sweep_of(is_complex ? "hc::parts(" + call + ", r1)" : call,
                                                std::move(oracles), std::move(inputs)))}});
  }

  Oracle operand(unsigned index) const {
    std::vector<oracle::Part> words{{index, 0}, {index, 1}};
    words.resize(real_.words());
    return oracle::moved_parts(real_, {real_, real_}, words);
  }

  void add_moves() {
    const auto row = [&](const std::string& function, const std::string& operands, const Rule& rule,
                         std::vector<Oracle> oracles) {
      add(function, function, operands, rule, std::move(oracles),
          inputs::thinned(inputs::paired(inputs::values_of(real_))));
    };
    row("hipCreal" + suffix_, number("a, b"), moving, {operand(0)});
    row("hipCimag" + suffix_, number("a, b"), moving, {operand(1)});
    row("hipConj" + suffix_, number("a, b"), conjugating,
        {operand(0), composed(oracle::negation(real_), operand(1))});
    row("make_" + type_, "a, b", moving, {operand(0), operand(1)});
    if (real_.bits() == 32) row("make_hipComplex", "a, b", moving, {operand(0), operand(1)});
  }

  Check& add_formula(const std::string& stem, Formula formula, double bound_ulps,
                     Range range = Range::moderate) {
    std::vector<Oracle> oracles = oracles_for(formula, real_, bound_ulps);
    std::string operands = number("a, b");
    if (oracles.size() == 2) operands += ", " + number("c, d");
    if (formula == Formula::multiply_add) operands += ", " + number("d, a");
    const bool extreme = range == Range::extreme;
    const InputSet parts = parts_in(range, real_, 2 * oracles.size());
    Check& check = add(
        stem + suffix_ + (extreme ? ".extreme" : ""), stem + suffix_, operands,
        {fmt::format("each part within {} ULP of the sum of its terms' magnitudes, {}", bound_ulps,
                     extreme ? "also where the squares of the operands overflow or underflow"
                             : "where no square or product overflows or underflows"),
         extreme ? "CUDA" : "HIP, IEEE 754"},
        std::move(oracles), parts);
    check.voided_by(loose_floating_point);
    if (extreme) check.needing(feature::portable_profile());
    return check;
  }

  Suite& suite_;
  ValueType real_;
  std::string suffix_;
  std::string type_;
};

}  // namespace

Suite make_suite() {
  using type::f32;
  using type::f64;
  Suite suite("complex", {.header = &header::hip_complex,
                          .needed_headers = {&header::hip_complex},
                          .support = std::string(embedded_text(complex_files(), "complex.hip"))});
  for (const ValueType& real : {f32, f64}) Functions(suite, real).add_all();
  suite.lanewise("hipComplexDoubleToFloat", partwise, oracle::conversion(f64, f32),
                 inputs::values_to_round(f64, f32));
  suite.lanewise("hipComplexFloatToDouble", partwise, oracle::conversion(f32, f64),
                 inputs::values_of(f32));
  suite.add("result_types", result_types_check(suite.checks()));
  return suite;
}

}  // namespace hipconform::complex

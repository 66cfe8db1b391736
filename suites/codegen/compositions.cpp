#include <fmt/core.h>

#include "suites/codegen/codegen.hpp"
#include "suites/codegen/inputs.hpp"
#include "suites/numeric/inputs/transforms.hpp"
#include "suites/numeric/inputs/values.hpp"

namespace hipconform::codegen {
namespace {

using numeric::Operation;

const Rule never_contracted{
    "a multiplication or addition written as an _rn function rounds by itself, and is never merged "
    "into a fused multiply-add",
    "IEEE 754, CUDA"};
const Rule control{
    "two steps with an optimisation barrier between them round one after the other; a failure here "
    "is no fault of fusion",
    "IEEE 754"};
const Rule may_contract{"either each step is rounded, or the whole is rounded once", "C++, CUDA"};
const Rule narrowed{
    "the float result is rounded to float and then to half, and a zero keeps its sign",
    "IEEE 754, C++"};
const Rule rounded_once{"a double becomes a half in one rounding", "IEEE 754"};
const Rule rounded_twice{"a double that is first made a float is rounded twice", "IEEE 754"};
const Rule chained{"each fused multiply-add rounds by itself, and subnormals are kept", "IEEE 754"};

// Whether a compiler may join the steps of an expression, and so round once.
enum class Fusion { forbidden, forbidden_by_cuda, permitted };

// An expression of several steps. `stepwise` rounds after each, and `fused` rounds once.
Sweep fusable_sweep(std::string expression, const Oracle& stepwise, const Oracle& fused,
                    Fusion fusion, InputSet inputs) {
  const OneOf either{
      {{stepwise.golden(), "rounded each step"},
       {fused.golden(), "gave the fused value", fusion == Fusion::forbidden_by_cuda}}};
  Sweep sweep =
      sweep_of(std::move(expression), fusion == Fusion::forbidden ? stepwise : Oracle{either},
               std::move(inputs));
  sweep.recognised = {fused.golden(), Mismatch::fused_value};
  return sweep;
}

struct RealNames {
  const char* suffix;
  char letter;  // The one after the underscores in __fadd_rn and __dadd_rn.
  const char* fused;
};

void add_contraction(Suite& suite, const Functions& functions, const RealNames& real) {
  const auto spelled = [&](const char* text) {
    return fmt::format(fmt::runtime(text), real.letter);
  };
  const Sweep& fused = functions.at(real.fused);
  const std::string steps = spelled("__{0}add_rn(__{0}mul_rn(a, b), c)");
  const Oracle stepwise = stepwise_oracle(functions, steps, fused.signature.operands);
  const auto sweeps = [&](Fusion fusion, std::initializer_list<const char*> expressions) {
    std::vector<Sweep> all;
    for (const char* expression : expressions) {
      all.push_back(fusable_sweep(spelled(expression), stepwise, fused.oracles.front(), fusion,
                                  fused.inputs));
    }
    return all;
  };
  suite.sweeps(fmt::format("forbidden_contraction_{}", real.suffix), never_contracted,
               sweeps(Fusion::forbidden_by_cuda,
                      {"__{0}add_rn(__{0}mul_rn(a, b), c)", "__{0}mul_rn(a, b) + c",
                       "__{0}add_rn(a * b, c)", "__{0}sub_rn(__{0}mul_rn(a, b), hc::opaque(-c))",
                       "__{0}sub_rn(c, __{0}mul_rn(hc::opaque(-a), b))"}));
  suite.sweeps(fmt::format("contraction_control_{}", real.suffix), control,
               sweeps(Fusion::forbidden, {"__{0}add_rn(hc::opaque(__{0}mul_rn(a, b)), c)"}));
  suite.sweeps(fmt::format("permitted_contraction_{}", real.suffix), may_contract,
               sweeps(Fusion::permitted, {"a * b + c"}));
}

void add_half_contraction(Suite& suite, const Functions& functions) {
  const Sweep& fused = functions.at("__hfma");
  const InputSet triples = inputs::short_of_full(fused.inputs);
  const char* calls = "__hadd(__hmul(a, b), c)";
  const Oracle stepwise = stepwise_oracle(functions, calls, fused.signature.operands);
  const auto either = [&](const char* expression) {
    return fusable_sweep(expression, stepwise, fused.oracles.front(), Fusion::permitted, triples);
  };
  suite.sweeps("permitted_contraction_half", may_contract, {either(calls), either("a * b + c")});
  suite.sweeps("permitted_contraction_half2", may_contract,
               {in_lanes(either("__hadd2(__hmul2(a, b), c)")), in_lanes(either("a * b + c"))});
}

// `step` is a float expression, and `wider` says the same in double.
struct Narrowing {
  const char* step;
  const char* wider;
  std::vector<ValueType> operands;
  InputSet inputs;
};

// `pattern` puts the step into a device expression that gives a half.
Sweep narrowing_sweep(const Functions& functions, const Narrowing& row, const char* pattern) {
  return fusable_sweep(
      fmt::format(fmt::runtime(pattern), row.step),
      stepwise_oracle(functions, fmt::format("__float2half({})", row.step), row.operands),
      stepwise_oracle(functions, fmt::format("__half::from_double({})", row.wider), row.operands),
      Fusion::forbidden, row.inputs);
}

void add_narrowing(Suite& suite, const Functions& functions) {
  using type::f32;
  const Narrowing scaled{"__half2float(a) * 1.1f",
                         "(double)__half2float(a) * 1.1f",
                         {type::f16},
                         inputs::values_of(type::f16)};
  const Narrowing product{
      "a * b", "(double)a * b", {f32, f32}, floats_to_narrow(Operation::multiply)};
  const Narrowing sum{"a + b", "(double)a + b", {f32, f32}, floats_to_narrow(Operation::add)};
  const Narrowing fused{"fmaf(a, b, c)",
                        "__fma_rn(a, b, c)",
                        {f32, f32, f32},
                        floats_to_narrow(Operation::multiply_add)};

  std::vector<Sweep> controls;
  for (const auto& [name, row] : {std::pair{"narrowed_scaling", &scaled},
                                  {"narrowed_product", &product},
                                  {"narrowed_sum", &sum},
                                  {"narrowed_fma", &fused}}) {
    suite.sweeps(name, narrowed,
                 {narrowing_sweep(functions, *row, "__float2half({})"),
                  narrowing_sweep(functions, *row, "hc::through_high_lane({})")});
    controls.push_back(narrowing_sweep(functions, *row, "__float2half(hc::opaque({}))"));
  }
  suite.sweeps("narrowing_control", control, std::move(controls));
}

void add_double_rounding(Suite& suite, const Functions& functions) {
  const Sweep& direct = functions.at("__half::from_double");
  const Oracle in_pairs =
      stepwise_oracle(functions, "__halves2half2(__half::from_double(a), __half::from_double(b))",
                      {type::f64, type::f64});
  suite.sweeps("double_to_half", rounded_once,
               {direct, sweep_of("__halves2half2(__half(a), __half(b))", in_pairs,
                                 inputs::paired(direct.inputs))});
  const char* detour = "__float2half(__double2float_rn(a))";
  suite.sweeps("double_to_float_to_half", rounded_twice,
               {fusable_sweep(detour, stepwise_oracle(functions, detour, {type::f64}),
                              direct.oracles.front(), Fusion::forbidden, direct.inputs)});
}

void add_dot_products(Suite& suite, const Functions& functions) {
  const std::vector operands{type::f16x2, type::f16x2, type::f32};
  const Oracle stepwise = stepwise_oracle(
      functions,
      "__fmaf_rn(__high2float(a), __high2float(b), __fmaf_rn(__low2float(a), __low2float(b), c))",
      operands);
  const Oracle once = stepwise_oracle(functions, "amd_mixed_dot(a, b, c, 0)", operands);
  // Compilers look for the lanes of a packed operation's result.
  const auto sweeps = [&](const char* pattern, Fusion fusion) {
    const auto on = [&](const char* a, const char* b) {
      return fmt::format(fmt::runtime(pattern), a, b);
    };

    return std::vector{
        fusable_sweep(on("a", "b"), stepwise, once, fusion, dot_operands()),
        shown_as(on("a * 1", "b * 1"), fusable_sweep(on("hc::times_one(a)", "hc::times_one(b)"),
                                                     stepwise, once, fusion, dot_operands()))};
  };
  suite.sweeps("dot_by_fma", chained,
               sweeps("fmaf(__high2float({0}), __high2float({1}), "
                      "fmaf(__low2float({0}), __low2float({1}), c))",
                      Fusion::forbidden));
  // A product of halves is exact in a float, so fusing it with one addition changes nothing.
  suite.sweeps(
      "dot_by_operators", may_contract,
      sweeps("c + __low2float({0}) * __low2float({1}) + __high2float({0}) * __high2float({1})",
             Fusion::permitted));
  suite.sweeps("dot_control", control,
               sweeps("fmaf(__high2float({0}), __high2float({1}), "
                      "hc::opaque(fmaf(__low2float({0}), __low2float({1}), c)))",
                      Fusion::forbidden));
}

}  // namespace

void add_compositions(Suite& suite, const Functions& functions) {
  add_contraction(suite, functions, {"float", 'f', "__fmaf_rn"});
  add_contraction(suite, functions, {"double", 'd', "__fma_rn"});
  add_half_contraction(suite, functions);
  add_narrowing(suite, functions);
  add_double_rounding(suite, functions);
  add_dot_products(suite, functions);
}

}  // namespace hipconform::codegen

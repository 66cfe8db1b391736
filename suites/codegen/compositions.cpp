#include <fmt/core.h>

#include "suites/codegen/inputs.hpp"
#include "suites/codegen/table.hpp"

namespace hipconform::codegen {
namespace {

using rounding::Operation;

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

ValueRule or_fused(ValueRule stepwise, ValueRule fused, Fusion fusion) {
  stepwise.fused = std::make_shared<const ValueRule>(std::move(fused));
  stepwise.fusion = fusion;
  return stepwise;
}

struct RealNames {
  const char* suffix;
  char letter;  // The one after the underscores in __fadd_rn and __dadd_rn.
  const char* fused;
};

void add_contraction(Table& table, const Library& library, const RealNames& real) {
  const auto spelled = [&](const char* text) {
    return fmt::format(fmt::runtime(text), real.letter);
  };
  const Sweep& fused = library.sweep(real.fused);
  const std::string plain = spelled("__{0}add_rn(__{0}mul_rn(a, b), c)");
  const ValueRule stepwise = library.rule(plain, fused.signature.operands);
  const auto sweeps = [&](Fusion fusion, std::initializer_list<const char*> expressions) {
    std::vector<Sweep> all;
    for (const char* expression : expressions) {
      all.push_back(
          sweep_of(spelled(expression), or_fused(stepwise, fused.rule, fusion), fused.inputs));
    }
    return all;
  };
  table.add(fmt::format("forbidden_contraction_{}", real.suffix), never_contracted,
            sweeps(Fusion::forbidden_by_cuda,
                   {"__{0}add_rn(__{0}mul_rn(a, b), c)", "__{0}mul_rn(a, b) + c",
                    "__{0}add_rn(a * b, c)", "__{0}sub_rn(__{0}mul_rn(a, b), hc::opaque(-c))",
                    "__{0}sub_rn(c, __{0}mul_rn(hc::opaque(-a), b))"}));
  table.add(fmt::format("contraction_control_{}", real.suffix), control,
            sweeps(Fusion::forbidden, {"__{0}add_rn(hc::opaque(__{0}mul_rn(a, b)), c)"}));
  table.add(fmt::format("permitted_contraction_{}", real.suffix), may_contract,
            sweeps(Fusion::permitted, {"a * b + c"}));
}

void add_half_contraction(Table& table, const Library& library) {
  const Sweep& fused = library.sweep("__hfma");
  const InputSet triples = short_of_full(fused.inputs);
  const char* calls = "__hadd(__hmul(a, b), c)";
  const ValueRule either =
      or_fused(library.rule(calls, fused.signature.operands), fused.rule, Fusion::permitted);
  table.add("permitted_contraction_half", may_contract,
            {sweep_of(calls, either, triples), sweep_of("a * b + c", either, triples)});
  table.add("permitted_contraction_half2", may_contract,
            {lanewise_sweep_of("__hadd2(__hmul2(a, b), c)", either, triples),
             lanewise_sweep_of("a * b + c", either, triples)});
}

// `step` is a float expression. `formula` says the same in calls, and `wider` does so in double.
struct Narrowing {
  const char* step;
  const char* formula;
  const char* wider;
  std::vector<ValueType> operands;
  InputSet inputs;
};

// `pattern` puts the step into a device expression that gives a half.
Sweep narrowing_sweep(const Library& library, const Narrowing& row, const char* pattern) {
  return sweep_of(
      fmt::format(fmt::runtime(pattern), row.step),
      or_fused(library.rule(fmt::format("__float2half({})", row.formula), row.operands),
               library.rule(fmt::format("__half::from_double({})", row.wider), row.operands),
               Fusion::forbidden),
      row.inputs);
}

void add_narrowing(Table& table, const Library& library) {
  using type::f32;
  const Narrowing scaled{"__half2float(a) * 1.1f",
                         "__fmul_rn(__half2float(a), 0x3f8ccccd)",
                         "__dmul_rn(widen(__half2float(a)), widen(0x3f8ccccd))",
                         {type::f16},
                         library.sweep("__half2float").inputs};
  const Narrowing product{"a * b",
                          "__fmul_rn(a, b)",
                          "__dmul_rn(widen(a), widen(b))",
                          {f32, f32},
                          floats_to_narrow(Operation::multiply)};
  const Narrowing sum{"a + b",
                      "__fadd_rn(a, b)",
                      "__dadd_rn(widen(a), widen(b))",
                      {f32, f32},
                      floats_to_narrow(Operation::add)};
  const Narrowing fused{"fmaf(a, b, c)",
                        "__fmaf_rn(a, b, c)",
                        "__fma_rn(widen(a), widen(b), widen(c))",
                        {f32, f32, f32},
                        floats_to_narrow(Operation::multiply_add)};

  std::vector<Sweep> controls;
  for (const auto& [name, row] : {std::pair{"narrowed_scaling", &scaled},
                                  {"narrowed_product", &product},
                                  {"narrowed_sum", &sum},
                                  {"narrowed_fma", &fused}}) {
    table.add(name, narrowed,
              {narrowing_sweep(library, *row, "__float2half({})"),
               narrowing_sweep(library, *row, "hc::through_high_lane({})")});
    controls.push_back(narrowing_sweep(library, *row, "__float2half(hc::opaque({}))"));
  }
  table.add("narrowing_control", control, std::move(controls));
}

void add_double_rounding(Table& table, const Library& library) {
  const Sweep& direct = library.sweep("__half::from_double");
  const ValueRule in_pairs = library.rule(
      "__halves2half2(__half::from_double(a), __half::from_double(b))", {type::f64, type::f64});
  table.add(
      "double_to_half", rounded_once,
      {direct, sweep_of("__halves2half2(__half(a), __half(b))", in_pairs, paired(direct.inputs))});
  const char* detour = "__float2half(__double2float_rn(a))";
  table.add(
      "double_to_float_to_half", rounded_twice,
      {sweep_of(detour, or_fused(library.rule(detour, {type::f64}), direct.rule, Fusion::forbidden),
                direct.inputs)});
}

void add_dot_products(Table& table, const Library& library) {
  const std::vector operands{type::f16x2, type::f16x2, type::f32};
  const ValueRule stepwise = library.rule(
      "__fmaf_rn(__high2float(a), __high2float(b), __fmaf_rn(__low2float(a), __low2float(b), c))",
      operands);
  const ValueRule once = library.rule("amd_mixed_dot(a, b, c, 0x0)", operands);
  // Compilers look for the lanes of a packed operation's result.
  const auto sweeps = [&](const char* pattern, Fusion fusion) {
    const auto on = [&](const char* a, const char* b) {
      return fmt::format(fmt::runtime(pattern), a, b);
    };
    const ValueRule rule = or_fused(stepwise, once, fusion);
    return std::vector{
        sweep_of(on("a", "b"), rule, dot_operands()),
        shown_as(on("a * 1", "b * 1"),
                 sweep_of(on("hc::times_one(a)", "hc::times_one(b)"), rule, dot_operands()))};
  };
  table.add("dot_by_fma", chained,
            sweeps("fmaf(__high2float({0}), __high2float({1}), "
                   "fmaf(__low2float({0}), __low2float({1}), c))",
                   Fusion::forbidden));
  // A product of halves is exact in a float, so fusing it with one addition changes nothing.
  table.add(
      "dot_by_operators", may_contract,
      sweeps("c + __low2float({0}) * __low2float({1}) + __high2float({0}) * __high2float({1})",
             Fusion::permitted));
  table.add("dot_control", control,
            sweeps("fmaf(__high2float({0}), __high2float({1}), "
                   "hc::opaque(fmaf(__low2float({0}), __low2float({1}), c)))",
                   Fusion::forbidden));
}

}  // namespace

void add_compositions(Table& table, const Library& library) {
  add_contraction(table, library, {"float", 'f', "__fmaf_rn"});
  add_contraction(table, library, {"double", 'd', "__fma_rn"});
  add_half_contraction(table, library);
  add_narrowing(table, library);
  add_double_rounding(table, library);
  add_dot_products(table, library);
}

}  // namespace hipconform::codegen

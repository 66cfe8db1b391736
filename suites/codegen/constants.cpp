#include <fmt/core.h>

#include "suites/codegen/codegen.hpp"
#include "suites/codegen/inputs.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::codegen {
namespace {

const Rule with_constant{"a constant operand gives what the same value gives at run time",
                         "IEEE 754"};

// AMD instructions encode 0, 0.5, 1, 2, 4, their negations, 1 / 2 pi and small integers in place,
// and anything else as a literal. Packed ones do not copy an inline constant to the high lane.
constexpr std::array<Bits, 8> half_constants{0x0000, 0x8000, 0x3c00, 0x3800,
                                             0xc400, 0x3118, 0x0001, 0x3555};
constexpr std::array<Bits, 12> packed_constants{
    0x00003c00,  // (1, 0)
    0x3c000000,  // (0, 1)
    0x3c003c00,  // (1, 1)
    0x3800c400,  // Two different inline constants.
    0x00003118,  // (1 / 2 pi, 0)
    0x00000001,  // A small integer in the low lane, then in the high.
    0x00400000,
    0x3f800000,  // Together, the float 1.
    0x00008000,  // Zeros of unlike signs.
    0x80000000,
    0x35553555,  // Literals, equal and unequal.
    0xc2483555,
};

// A function, and its arguments: the operand a and the constant k.
struct HalfForm {
  const char* scalar;
  const char* packed;
  const char* arguments;
};

constexpr std::array half_forms{
    HalfForm{"__hadd", "__hadd2", "{a}, {k}"}, HalfForm{"__hsub", "__hsub2", "{k}, {a}"},
    HalfForm{"__hmul", "__hmul2", "{a}, {k}"}, HalfForm{"__hfma", "__hfma2", "{a}, {a}, {k}"}};

std::string call(const char* function, const HalfForm& form, std::string_view a,
                 std::string_view k) {
  return fmt::format("{}({})", function,
                     fmt::format(fmt::runtime(form.arguments), fmt::arg("a", a), fmt::arg("k", k)));
}

std::string half_literal(Bits constant) { return fmt::format("hc::half_of({:#x})", constant); }

Sweep half_sweep(const Functions& functions, const HalfForm& form, Bits constant) {
  const std::string text = call(form.scalar, form, "a", half_literal(constant));
  return shown_as(
      call(form.scalar, form, "a", show_value(type::f16, constant)),
      sweep_of(text, stepwise_oracle(functions, text, {type::f16}), inputs::values_of(type::f16)));
}

Sweep packed_sweep(const Functions& functions, const HalfForm& form, Bits constant) {
  const std::string text =
      fmt::format("__halves2half2({}, {})",
                  call(form.scalar, form, "__low2half(a)", half_literal(constant & 0xffff)),
                  call(form.scalar, form, "__high2half(a)", half_literal(constant >> 16)));
  return shown_as(
      call(form.packed, form, "a", show_value(type::f16x2, constant)),
      sweep_of(call(form.packed, form, "a", fmt::format("hc::half2_of({:#x})", constant)),
               stepwise_oracle(functions, text, {type::f16x2}), every_half_in_each_lane()));
}

struct RealForm {
  char symbol;
  double constant;
  bool constant_first = false;
};

// Each invites a rewrite that is wrong for some operand, or needs an unusual encoding.
constexpr std::array float_forms{
    RealForm{'+', 0.0},         // Not a, if a is -0.
    RealForm{'-', 0.0, true},   // Not -a, if a is +0.
    RealForm{'*', 0.0},         // Not 0, unless a is finite and positive.
    RealForm{'*', 0.5},         // An output modifier would flush subnormals.
    RealForm{'/', 3.0},         // Not a times a third.
    RealForm{'/', 0x1p127},     // The reciprocal is subnormal.
    RealForm{'/', -1.0, true},  // Not the reciprocal instruction.
};
constexpr std::array double_forms{
    RealForm{'-', 0.0, true},
    RealForm{'*', 0.5},
    RealForm{'/', 3.0},
    RealForm{'+', 0.1},                  // A literal holds only the high word.
    RealForm{'*', 0.15915494309189535},  // The inline 1 / 2 pi is one step below this.
};

Sweep real_sweep(const Functions& functions, const ValueType& real, const RealForm& form) {
  const bool single = real.bits() == 32;
  const Bits bits =
      numeric::convert(numeric::binary64, real.float_format(), std::bit_cast<Bits>(form.constant))
          .bits;
  const auto ordered = [&](const std::string& constant, std::string_view between) {
    return form.constant_first ? fmt::format("{}{}a", constant, between)
                               : fmt::format("a{}{}", between, constant);
  };
  const std::string symbol = fmt::format(" {} ", form.symbol);
  const std::string literal =
      fmt::format("{:a}{}", numeric::to_double(real.float_format(), bits), single ? "f" : "");
  return shown_as(ordered(show_value(real, bits), symbol),
                  sweep_of(ordered(literal, symbol),
                           stepwise_oracle(functions, ordered(literal, symbol), {real}),
                           inputs::values_of(real)));
}

}  // namespace

void add_constants(Suite& suite, const Functions& functions) {
  std::vector<Sweep> scalar;
  std::vector<Sweep> packed;
  for (const HalfForm& form : half_forms) {
    for (const Bits constant : half_constants)
      scalar.push_back(half_sweep(functions, form, constant));
    for (const Bits constant : packed_constants)
      packed.push_back(packed_sweep(functions, form, constant));
  }
  suite.sweeps("constant_half", with_constant, std::move(scalar));
  suite.sweeps("constant_half2", with_constant, std::move(packed));

  const auto add_real = [&](const ValueType& real, std::span<const RealForm> forms) {
    std::vector<Sweep> sweeps;
    sweeps.reserve(forms.size());
    for (const RealForm& form : forms) sweeps.push_back(real_sweep(functions, real, form));
    suite.sweeps(fmt::format("constant_{}", real.spelling), with_constant, std::move(sweeps));
  };
  add_real(type::f32, float_forms);
  add_real(type::f64, double_forms);
}

}  // namespace hipconform::codegen

#include "suites/minifloats/formats.hpp"

#include <algorithm>
#include <iterator>

#include "base/text_template.hpp"
#include "embedded/minifloat_files.hpp"
#include "suites/numeric/inputs/transforms.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/conversions.hpp"

namespace hipconform::minifloats {

const Rule widening{"the same value, exactly", "OCP, HIP"};

namespace {

using numeric::Overflow;
using numeric::Rounding;

// clang-format off
#define HIP_CONFORM_FORMAT(family, name, enumerator)                                        \
  {#family, #name, #enumerator, numeric::name,                                              \
   {"__hip_" #family "_" #name, "__hip_" #family "x2_" #name, "__hip_" #family "x4_" #name}, \
   {"__hip_" #family "_storage_t", "__hip_" #family "x2_storage_t"}}
// clang-format on

constexpr auto formats = std::to_array<Format>({
    HIP_CONFORM_FORMAT(fp8, e4m3, __HIP_E4M3),
    HIP_CONFORM_FORMAT(fp8, e5m2, __HIP_E5M2),
    HIP_CONFORM_FORMAT(fp8, e4m3_fnuz, __HIP_E4M3_FNUZ),
    HIP_CONFORM_FORMAT(fp8, e5m2_fnuz, __HIP_E5M2_FNUZ),
    HIP_CONFORM_FORMAT(fp6, e2m3, __HIP_E2M3),
    HIP_CONFORM_FORMAT(fp6, e3m2, __HIP_E3M2),
    HIP_CONFORM_FORMAT(fp4, e2m1, __HIP_E2M1),
});

// A lane of six bits takes a byte.
ValueType type_of(std::string_view spelling, numeric::FloatFormat format, unsigned lanes) {
  return {spelling, format, lanes, std::bit_ceil(format.width())};
}

// gfx942 converts only the FNUZ formats, and gfx950 and gfx12 only the OCP's.
Feature in_device_code(const Format& format) {
  const std::string family = format.is_fnuz() ? "FNUZ" : "OCP";
  return {"fp8_" + family,
          {SkipKind::not_applicable,
           "device code for $PROCESSOR$ has no fp8 in the " + family + " formats"},
          CompilerTest{device_code(family), "hc_device_has_" + family},
          "fp8 in the " + family + " formats"};
}

// A NaN has no like in a 64-bit integer: HIP documents 0 for it, and CUDA the top bit alone.
Oracle with_zero_for_nan(Oracle oracle) {
  const GoldenFunction top_bit = oracle.golden();
  GoldenFunction zero = top_bit;
  zero.name += ", with 0 for NaN";
  zero.reference = [top_bit](const Operands& x) {
    return top_bit.operands[0].float_format().is_nan(x[0]) ? numeric::Result{0}
                                                           : top_bit.reference(x);
  };
  oracle.kind = OneOf{{{zero}, {top_bit}}};
  return oracle;
}

}  // namespace

ValueType Format::class_type(unsigned lanes) const {
  return type_of(classes.at(lanes / 2), format, lanes);
}

ValueType Format::storage_type(unsigned lanes) const {
  return type_of(storage.at(lanes / 2), format, lanes);
}

std::vector<Format> formats_of(std::string_view family) {
  std::vector<Format> found;
  std::ranges::copy_if(formats, std::back_inserter(found),
                       [family](const Format& format) { return format.family == family; });
  return found;
}

Sweep narrowing_sweep(std::string expression, const ValueType& from, const ValueType& to,
                      Mode mode) {
  const InputSet values = inputs::values_to_round(from, to);
  // Every integer beyond 2^17 saturates, so a sample of those will do.
  Sweep sweep =
      sweep_of(std::move(expression), oracle::conversion(from, to, mode.rounding, mode.overflow),
               from.is_floating() || from.bits() <= 16 ? values : inputs::thinned(values));
  if (!from.is_floating() || mode.overflow != Overflow::saturate) return sweep;

  Oracle& oracle = sweep.oracles.front();
  const numeric::FloatFormat target = to.float_format();
  if (!target.has_nan()) {
    oracle.rests_on_cuda = [source = from.float_format()](const Operands& x) {
      return source.is_nan(x[0]);
    };
    return sweep;
  }
  const GoldenFunction passing = oracle::conversion_passing_infinity(from, to).golden();
  if (target.has_negative_zero()) {
    sweep.recognised = {passing, Mismatch::unsaturated_infinity};
  } else {
    // No document says what saturation does to an infinity in the FNUZ formats.
    oracle.kind = OneOf{{{oracle.golden()}, {passing}}};
  }
  return sweep;
}

Rule narrowing_rule(const Format& format, Mode mode) {
  std::string text = mode.rounding == Rounding::toward_zero
                         ? "the value, rounded once toward zero; "
                         : "the value, rounded once to nearest even; ";
  if (mode.overflow == Overflow::standard) {
    text += format.format.has_infinity() ? "one that then overflows becomes an infinity"
                                         : "one that then overflows, and an infinity, become NaN";
  } else if (format.is_fnuz()) {
    text += "one that overflows becomes the greatest of its sign, and an infinity that or NaN";
  } else {
    text += "one that overflows, and an infinity, become the greatest of their sign";
  }
  if (format.is_fp8()) return {text + "; a NaN stays a NaN", format.is_fnuz() ? "HIP" : "OCP"};
  return {text + "; a NaN becomes the greatest positive value", "OCP, CUDA"};
}

Sweep widening_sweep(std::string expression, const ValueType& from, const ValueType& to) {
  Oracle oracle = to.is_floating() || to.is_bool()
                      ? oracle::conversion(from, to)
                      : oracle::saturating_conversion(from, to, Rounding::toward_zero);
  if (!to.is_floating() && to.bits() == 64) oracle = with_zero_for_nan(std::move(oracle));
  return sweep_of(std::move(expression), std::move(oracle), inputs::values_of(from));
}

Check& add_check(Suite& suite, const Format& format, const std::string& name,
                 std::vector<Covered> covers, Rule rule, std::vector<Sweep> sweeps) {
  Check& check = suite.add(
      name, {.covers = std::move(covers), .rule = std::move(rule), .sweeps = std::move(sweeps)});
  if (format.is_fnuz()) check.only_on_amd("CUDA has no FNUZ formats");
  if (format.is_fp8()) check.needing(in_device_code(format));
  return check;
}

std::string device_code(std::string_view section) {
  return TextTemplate(embedded_text(minifloat_files(), "minifloats.hip")).section(section);
}

}  // namespace hipconform::minifloats

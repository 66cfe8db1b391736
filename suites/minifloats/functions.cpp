#include <fmt/core.h>

#include "suites/minifloats/formats.hpp"

namespace hipconform::minifloats {
namespace {

using numeric::Overflow;
using numeric::Rounding;

struct Source {
  std::string_view name;  // In an id.
  std::string_view stem;  // In the name of a function.
  ValueType scalar;
  ValueType pair;
};

constexpr Source half{"half", "halfraw", type::f16.spelled("__half_raw"),
                      type::f16x2.spelled("__half2_raw")};

constexpr std::array sources{
    Source{"float", "float", type::f32, type::f32x2},
    Source{"double", "double", type::f64, type::f64x2},
    half,
    Source{"bf16", "bfloat16raw", type::bf16.spelled("__hip_bfloat16_raw"),
           type::bf16x2.spelled("__hip_bfloat162_raw")},
};

struct NamedMode {
  std::string_view suffix;  // Of an id.
  std::string arguments;
  Mode mode;
};

std::vector<NamedMode> modes_of(const Format& format) {
  const std::string own(format.enumerator);
  if (format.is_fp8()) {
    return {{".satfinite", "__HIP_SATFINITE, " + own, {}},
            {".nosat", "__HIP_NOSAT, " + own, {Overflow::standard}}};
  }
  return {{"", own + ", hipRoundNearest", {}},
          {".toward_zero", own + ", hipRoundZero", {.rounding = Rounding::toward_zero}}};
}

void add_narrowing(Suite& suite, const Format& format, const Source& source, unsigned lanes,
                   const NamedMode& named) {
  const bool paired = lanes == 2;
  const std::string function = fmt::format("__hip_cvt_{}{}_to_{}{}", source.stem, paired ? "2" : "",
                                           format.family, paired ? "x2" : "");
  Sweep sweep = narrowing_sweep(fmt::format("{}(a, {})", function, named.arguments), source.scalar,
                                format.storage_type(1), named.mode);
  if (paired) sweep = in_lanes(std::move(sweep), 2, {{{format.storage_type(2)}, {source.pair}}});
  Check& check = add_check(
      suite, format,
      fmt::format("{}{}_to_{}{}", source.name, paired ? "2" : "", format.name, named.suffix),
      {suite.covered(function)}, narrowing_rule(format, named.mode), {std::move(sweep)});
  // HIP's header says that it ignores the rounding mode.
  if (named.mode.rounding != Rounding::nearest_even) check.needing(feature::portable_profile());
}

void add_widening(Suite& suite, const Format& format, unsigned lanes) {
  const bool paired = lanes == 2;
  const std::string function = fmt::format("__hip_cvt_{}{}_to_halfraw{}", format.family,
                                           paired ? "x2" : "", paired ? "2" : "");
  Sweep sweep = widening_sweep(fmt::format("{}(a, {})", function, format.enumerator),
                               format.storage_type(1), half.scalar);
  if (paired) sweep = in_lanes(std::move(sweep), 2, {{{half.pair}, {format.storage_type(2)}}});
  add_check(suite, format, std::string(format.name) + (paired ? "x2_to_half2" : "_to_half"),
            {suite.covered(function)}, widening, {std::move(sweep)});
}

}  // namespace

void add_functions(Suite& suite, const Format& format) {
  for (const unsigned lanes : {1, 2}) {
    for (const Source& source : sources) {
      for (const NamedMode& mode : modes_of(format))
        add_narrowing(suite, format, source, lanes, mode);
    }
    add_widening(suite, format, lanes);
  }
}

}  // namespace hipconform::minifloats

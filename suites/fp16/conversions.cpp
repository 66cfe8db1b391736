#include "suites/numeric/oracles/conversions.hpp"

#include <fmt/core.h>

#include "suites/fp16/fp16.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/moves.hpp"

namespace hipconform::fp16 {
namespace {

using numeric::Rounding;
using namespace float16;
using namespace type;

void add_rounded_functions(Suite& suite, Rounding mode) {
  const auto add_to_half = [&](std::string_view stem, const Rule& rule, const ValueType& from) {
    const std::string name = fmt::format("__{}2half{}", stem, suffix_of(mode));
    suite.sweeps(name, rule, {conversion_to(f16, name + "(a)", from, mode)});
  };
  add_to_half("float", narrowing, f32);
  for (const auto& [name, type] : std::initializer_list<NamedType>{{"short", i16},
                                                                   {"ushort", u16},
                                                                   {"int", i32},
                                                                   {"uint", u32},
                                                                   {"ll", i64},
                                                                   {"ull", u64}}) {
    add_to_half(name, from_integer, type);
    suite.function(fmt::format("__half2{}{}", name, suffix_of(mode)), to_integer,
                   conversion_from(f16, type, mode), inputs::values_of(f16));
  }
}

}  // namespace

void add_conversions(Suite& suite, const Types& types) {
  add_float_conversions(suite, types);
  suite.function(
      "__float2half2_rn", narrowing,
      composed(oracle::moved_parts(f16x2, {f16}, {{0, 0}, {0, 0}}), oracle::conversion(f32, f16)),
      inputs::values_to_round(f32, f16));
  suite.sweeps("__floats2half2_rn", narrowing,
               {in_lanes(conversion_to(f16, "__floats2half2_rn(a, b)", f32), 2,
                         Signature{{f16x2}, {f32, f32}})});
  for (const Rounding mode : numeric::every_rounding_mode) add_rounded_functions(suite, mode);
  for (const NamedType& other : arithmetic_types()) {
    add_constructor(suite, types, other);
    Check& assignment = add_assignment(suite, types, other);
    if (other.name == "long" || other.name == "ulong") {
      assignment.only_on_amd(
          fmt::format("CUDA's __half has no assignment from {}", other.type.spelling));
    }
    add_conversion_operator(suite, types, other);
  }
}

}  // namespace hipconform::fp16

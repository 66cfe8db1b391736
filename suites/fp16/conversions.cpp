#include <fmt/core.h>

#include <algorithm>

#include "suites/fp16/inputs.hpp"
#include "suites/fp16/table.hpp"
#include "suites/golden/operations.hpp"

namespace hipconform::fp16 {
namespace {

using golden::binary16;
using golden::Result;
using golden::Rounding;

const Rule narrowing{
    "the value, rounded once in the mode that the suffix names, or to nearest even", "IEEE 754"};
const Rule from_integer{
    "the integer, rounded to half in the mode that the suffix names, or to "
    "nearest even",
    "IEEE 754"};
const Rule widening{"the same value, exactly", "IEEE 754"};
const Rule to_integer{
    "the value, rounded to an integer in the mode that the suffix names, or toward "
    "zero; it saturates, and NaN gives 0, or 2^63 in 64 bits",
    "IEEE 754, CUDA"};
const Rule to_truth{"false for either zero, and true for every other value", "C++"};

// In the order of Rounding.
constexpr std::array<const char*, 4> suffixes{"_rn", "_rz", "_rd", "_ru"};

std::string rule_name(const ValueType& from, const ValueType& to, Rounding mode) {
  return fmt::format("convert {} to {}{} for fp16", short_name(from), short_name(to),
                     suffixes.at(static_cast<std::size_t>(mode)));
}

// Each of these gives a float that rounds to half, in every mode, as the source does.

constexpr std::int32_t beyond_half = 1 << 17;

float from_i32(std::uint32_t low, std::uint32_t) {
  return static_cast<float>(
      std::min(std::max(static_cast<std::int32_t>(low), -beyond_half), +beyond_half));
}

float from_u64(std::uint32_t low, std::uint32_t high) {
  const std::uint32_t limited =
      std::min<std::uint32_t>(high != 0 ? beyond_half : low, +beyond_half);
  return static_cast<float>(static_cast<std::int32_t>(limited));
}

float from_u32(std::uint32_t low, std::uint32_t) { return from_u64(low, 0); }

float from_i64(std::uint32_t low, std::uint32_t high) {
  const bool fits = high == static_cast<std::uint32_t>(static_cast<std::int32_t>(low) >> 31);
  return from_i32(fits ? low : (high & 0x80000000) | 0x40000000, 0);
}

float from_f32(std::uint32_t low, std::uint32_t) { return std::bit_cast<float>(low); }

// Rounds to odd, after bringing the exponent within 2^-60 to 2^60.
float from_f64(std::uint32_t low, std::uint32_t high) {
  const std::uint32_t field = high >> 20 & 0x7ff;
  const std::uint32_t limited = std::min(std::max(field, 1023U - 60), 1023U + 60) - (1023 - 127);
  const std::uint32_t exponent = field == 0x7ff ? 0xff : limited;
  const std::uint32_t fraction = (high & 0xfffff) << 3 | low >> 29 | std::min(low << 3, 1U);
  const std::uint32_t magnitude = (high << 1 | low) == 0 ? 0 : exponent << 23 | fraction;
  return std::bit_cast<float>((high & 0x80000000) | magnitude);
}

template <float (*as_float)(std::uint32_t, std::uint32_t), unsigned HighWord>
void narrow(const Cases& cases, Rounding mode, ResultWords& out) {
  PerCase<float> values;
  golden::generate(cases.level, values.data(), cases.count, [cases](std::size_t i) {
    return as_float(cases.word(0, i), cases.word(HighWord, i));
  });
  golden::narrow_to_halves(cases.level, values.data(), mode, out[0].data(), cases.count);
}

auto narrower_for(const ValueType& from) {
  const bool wide = from.bits() == 64;
  if (from.is_floating()) return wide ? narrow<from_f64, 1> : narrow<from_f32, 0>;
  if (from.integer_format().is_signed) return wide ? narrow<from_i64, 1> : narrow<from_i32, 0>;
  return wide ? narrow<from_u64, 1> : narrow<from_u32, 0>;
}

ValueRule to_half(const ValueType& from, Rounding mode = Rounding::nearest_even) {
  ValueRule rule{.name = rule_name(from, type::f16, mode),
                 .signature = {type::f16, {from}},
                 .freedom = Freedom::any_nan,
                 .plain = [from, mode](const Operands& x) {
                   return from.is_floating() ? convert(from.float_format(), binary16, x[0], mode)
                                             : convert(from.integer_format(), binary16, x[0], mode);
                 }};
  if (from.bits() >= 32) {
    rule.fast = [narrower = narrower_for(from), mode](const Cases& cases, ResultWords& out) {
      narrower(cases, mode, out);
    };
  }
  return rule;
}

ValueRule float_to_both_lanes() {
  const ValueRule one = to_half(type::f32);
  return {.name = one.name + " in both lanes",
          .signature = {type::f16x2, {type::f32}},
          .freedom = Freedom::any_nan,
          .plain =
              [plain = one.plain](const Operands& x) {
                const Result lane = plain(x);
                return Result{lane.bits * 0x10001, lane.trait};
              },
          .fast =
              [fast = one.fast](const Cases& cases, ResultWords& out) {
                fast(cases, out);
                std::uint32_t* lanes = out[0].data();
                golden::generate(cases.level, lanes, cases.count,
                                 [lanes](std::size_t i) { return lanes[i] | lanes[i] << 16; });
              }};
}

ValueRule from_half(const ValueType& to, Rounding mode = Rounding::toward_zero) {
  ValueRule rule{.name = rule_name(type::f16, to, mode), .signature = {to, {type::f16}}};
  if (to.is_floating()) {
    rule.freedom = Freedom::any_nan;
    rule.plain = [to](const Operands& x) { return convert(binary16, to.float_format(), x[0]); };
  } else if (to.kind == ValueType::Kind::boolean) {
    rule.plain = [](const Operands& x) { return Result{!binary16.is_zero(x[0])}; };
  } else {
    rule.plain = [to, mode](const Operands& x) {
      return golden::to_integer(binary16, to.integer_format(), x[0], mode);
    };
    rule.rests_on_cuda = [plain = rule.plain](const Operands& x) {
      return plain(x).trait == golden::Trait::out_of_range;
    };
  }
  return rule;
}

ValueRule lane_to_float(unsigned lane) {
  return {.name = fmt::format("convert lane {} of f16x2 to f32", lane),
          .signature = {type::f32, {type::f16x2}},
          .freedom = Freedom::any_nan,
          .plain =
              [lane](const Operands& x) {
                return convert(binary16, golden::binary32, type::f16x2.lane(x[0], lane));
              },
          .fast =
              [lane](const Cases& cases, ResultWords& out) {
                PerCase<float> wide;
                golden::widen_halves(cases.level, cases.columns[0], cases.row[0], 16 * lane,
                                     wide.data(), cases.count);
                golden::generate(cases.level, out[0].data(), cases.count, [&wide](std::size_t i) {
                  const auto bits = std::bit_cast<std::uint32_t>(wide[i]);
                  return (bits & 0x7fffffff) > 0x7f800000 ? 0x7fc00000 : bits;
                });
              }};
}

InputSet sources(const ValueType& from) {
  if (!from.is_floating()) return integers(from.bits());
  return from.bits() == 32 ? floats() : doubles();
}

struct NamedType {
  std::string name;
  ValueType type;
};

void add_rounded_functions(Table& table, Rounding mode) {
  const std::string suffix = suffixes.at(static_cast<std::size_t>(mode));
  table.function("__float2half" + suffix, narrowing, to_half(type::f32, mode), floats());
  for (const auto& [name, type] :
       {NamedType{"short", type::i16}, NamedType{"ushort", type::u16}, NamedType{"int", type::i32},
        NamedType{"uint", type::u32}, NamedType{"ll", type::i64}, NamedType{"ull", type::u64}}) {
    table.function(fmt::format("__{}2half{}", name, suffix), from_integer, to_half(type, mode),
                   sources(type));
    table.function(fmt::format("__half2{}{}", name, suffix), to_integer, from_half(type, mode),
                   halves());
  }
}

void add_float_functions(Table& table) {
  table.function("__float2half", narrowing, to_half(type::f32), floats());
  table.function("__float2half2_rn", narrowing, float_to_both_lanes(), floats());
  table.lanewise("__float22half2_rn", narrowing, to_half(type::f32), floats());
  Sweep two_floats = lanewise_sweep_of("__floats2half2_rn(a, b)", to_half(type::f32), floats());
  two_floats.signature.operands = {type::f32, type::f32};
  table.add("__floats2half2_rn", narrowing, {two_floats});

  table.function("__half2float", widening, from_half(type::f32), halves());
  table.lanewise("__half22float2", widening, from_half(type::f32), halves());
  table.function("__low2float", widening, lane_to_float(0), packed_halves());
  table.function("__high2float", widening, lane_to_float(1), packed_halves());
}

// Construction, assignment and conversion operators.
void add_members(Table& table, const NamedType& other) {
  const auto& [name, type] = other;
  const Rule& inward = type.is_floating() ? narrowing : from_integer;
  const auto in = [&](const char* expression) {
    return sweep_of(expression, to_half(other.type), sources(other.type));
  };
  const std::string operand = fmt::format("({}) a", type.spelling);
  table.add("__half::from_" + name, inward, {shown_as("__half(" + operand + ")", in("__half(a)"))})
      .covers = {"__half::from_arithmetic"};

  Check& assignment = table.add("__half::assign_" + name, inward,
                                {shown_as("(h = " + operand + ")", in("hc::assigned(a)"))});
  assignment.covers = {"__half::from_arithmetic"};
  if (name == "long" || name == "ulong") {
    skip_on_nvidia(assignment,
                   fmt::format("CUDA's __half has no assignment from {}", type.spelling));
  }

  const Rule& to_number = type.is_floating() ? widening : to_integer;
  const Rule& outward = type.kind == ValueType::Kind::boolean ? to_truth : to_number;
  const Sweep cast =
      sweep_of(fmt::format("static_cast<{}>(a)", type.spelling), from_half(type), halves());
  table
      .add("__half::to_" + name, outward,
           {shown_as(fmt::format("({}) __half(a)", type.spelling), cast)})
      .covers = {"__half::to_arithmetic"};
}

constexpr ValueType spelled(std::string_view spelling, ValueType type) {
  type.spelling = spelling;
  return type;
}

}  // namespace

void add_conversions(Table& table) {
  add_float_functions(table);
  using enum Rounding;
  for (const Rounding mode : {nearest_even, toward_zero, downward, upward}) {
    add_rounded_functions(table, mode);
  }
  for (const NamedType& other : std::vector<NamedType>{
           {"float", type::f32},
           {"double", type::f64},
           {"bool", type::boolean},
           {"char", spelled("char", type::i8)},
           {"schar", type::i8},
           {"uchar", type::u8},
           {"short", type::i16},
           {"ushort", type::u16},
           {"int", type::i32},
           {"uint", type::u32},
           {"long", spelled("long", type::i64)},
           {"ulong", spelled("unsigned long", type::u64)},
           {"ll", type::i64},
           {"ull", type::u64},
       }) {
    add_members(table, other);
  }
}

}  // namespace hipconform::fp16

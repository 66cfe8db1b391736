#include <fmt/core.h>

#include "suites/minifloats/formats.hpp"

namespace hipconform::minifloats {
namespace {

using namespace type;

constexpr ValueType long_type = i64.spelled("long");
constexpr ValueType ulong_type = u64.spelled("unsigned long");

constexpr std::array reals{NamedType{"float", f32}, NamedType{"double", f64},
                           NamedType{"half", f16}, NamedType{"bf16", bf16}};

const Rule to_integer{
    "the value, rounded toward zero; it saturates, and a NaN gives 0, or in 64 bits also 2^63; "
    "as a bool, it is false for a zero alone",
    "HIP, CUDA"};

// The members of one of a format's three types.
class Members {
 public:
  Members(Suite& suite, const Format& format, unsigned lanes)
      : suite_(suite), format_(format), own_(format.class_type(lanes)) {}

  void add_all() {
    for (const NamedType& real : reals) {
      add_constructor(real);
      add_operator(real);
    }
    if (own_.lanes > 1) return;
    add_integer_constructors();
    if (format_.is_fp8()) add_integer_operators();
  }

 private:
  Check& add(std::string_view member, Rule rule, std::vector<Sweep> sweeps) {
    const std::string name(own_.spelling);
    return add_check(suite_, format_, fmt::format("{}::{}", name, member), {suite_.covered(name)},
                     std::move(rule), std::move(sweeps));
  }

  // "float4"
  std::string in_id(const NamedType& real) const {
    return fmt::format("{}{}", real.name, own_.lanes == 1 ? "" : std::to_string(own_.lanes));
  }

  Sweep construction(const ValueType& from) const {
    const ValueType scalar = format_.class_type(1);
    if (own_.lanes == 1) {
      return shown_as(fmt::format("{}(({}) a)", own_.spelling, from.spelling),
                      narrowing_sweep(fmt::format("{}(a)", own_.spelling), from, scalar));
    }
    // Four 16-bit values come as two pairs, the low one first.
    const bool two_pairs = own_.lanes == 4 && from.bits() == 16;
    const std::vector<ValueType> operands(two_pairs ? 2 : 1,
                                          vector_of(from, two_pairs ? 2 : own_.lanes));
    return in_lanes(narrowing_sweep(fmt::format("{}({})", own_.spelling, two_pairs ? "a, b" : "a"),
                                    from, scalar),
                    own_.lanes, {{{own_}, operands}});
  }

  void add_constructor(const NamedType& from) {
    add("from_" + in_id(from), narrowing_rule(format_), {construction(from.type)});
  }

  void add_integer_constructors() {
    std::vector<ValueType> integers{i32, u32, i16, u16, long_type, ulong_type};
    if (!format_.is_fp8()) integers.insert(integers.end(), {i64, u64});
    std::vector<Sweep> sweeps;
    sweeps.reserve(integers.size());
    for (const ValueType& integer : integers) sweeps.push_back(construction(integer));
    add("from_integer", narrowing_rule(format_), std::move(sweeps));
  }

  // The operator is called by its name, since a cast to a class is ambiguous among its
  // constructors.
  Sweep conversion(const ValueType& lane) const {
    const ValueType to = own_.lanes == 1 ? lane : vector_of(lane, own_.lanes);
    const bool by_raw = !format_.is_fp8() && lane.is_floating() && lane.bits() == 16;
    Sweep sweep = widening_sweep(by_raw ? fmt::format("hc::converted<{0}, {0}_raw>(a)", to.spelling)
                                        : fmt::format("a.operator {}()", to.spelling),
                                 format_.class_type(1), lane);
    if (own_.lanes > 1) sweep = in_lanes(std::move(sweep), own_.lanes, {{{to}, {own_}}});
    return shown_as(fmt::format("({}) {}(a)", to.spelling, own_.spelling), std::move(sweep));
  }

  void add_operator(const NamedType& to) {
    const bool is_short = to.type.bits() == 16;
    const bool in_both =
        own_.lanes == 1 || to.name == "float" || (own_.lanes == 2 && to.name == "half");
    const bool in_hip = !format_.is_fp8() && (own_.lanes == 2 || !is_short);
    if (!in_both && !in_hip) return;
    Check& check = add("to_" + in_id(to), widening, {conversion(to.type)});
    if (!in_both) check.only_on_amd("CUDA's type has no such conversion");
  }

  void add_integer_operators() {
    std::vector<Sweep> sweeps;
    for (const ValueType& integer : {i32, u32, i16, u16, i8, u8, i8.spelled("char"), long_type,
                                     ulong_type, i64, u64, boolean}) {
      sweeps.push_back(conversion(integer));
    }
    add("to_integer", to_integer, std::move(sweeps));
  }

  Suite& suite_;
  const Format& format_;
  ValueType own_;
};

}  // namespace

void add_types(Suite& suite, const Format& format) {
  for (const unsigned lanes : {1, 2, 4}) Members(suite, format, lanes).add_all();
}

}  // namespace hipconform::minifloats


#include <fmt/core.h>

#include "reports/io/embedded.hpp"
#include "suites/check/buffer.hpp"
#include "suites/check/suites.hpp"
#include "suites/rounding/inputs.hpp"
#include "suites/sweep/kernel.hpp"

namespace hipconform {

std::span<const EmbeddedFile> rounding_files();

namespace rounding {
namespace {

const Rule rounded{"the exact result, rounded once in the mode that the suffix names",
                   "IEEE 754, HIP"};
const Rule converted{"the value, rounded once in the mode that the suffix names", "IEEE 754"};
const Rule to_integer{
    "the value, rounded to an integer in the mode that the suffix names; a NaN and a value that "
    "does not fit are undefined in CUDA, and are left out",
    "IEEE 754"};
const Rule reinterpreted{"the same bits, a NaN's included", "HIP"};
const Rule clamped{"the value clamped to [0, 1]; a NaN becomes 0", "HIP, CUDA"};

Check function(const std::string& name, const Rule& rule, ValueRule golden, InputSet inputs) {
  std::string call = call_of(name, golden.signature);
  return make_sweep_check("rounding/" + name, {name}, rule,
                          {sweep_of(std::move(call), std::move(golden), std::move(inputs))});
}

// Asks the compiler whether the function exists, rather than trusting a version or a vendor's name.
void skip_where_absent(Check& check) {
  const std::string name = check.covers.front();
  const Sweep& sweep = check.sweeps.front();
  check.programs = [programs = check.programs, name, call = sweep.expression,
                    type = sweep.signature.result.spelling](const Platform& platform) {
    std::vector<Program> all = programs(platform);
    all.front().own.insert(
        0, fmt::format(fmt::runtime(embedded_text(rounding_files(), "optional.hip.in")),
                       fmt::arg("name", name), fmt::arg("type", type), fmt::arg("call", call)));
    return all;
  };
  check.skip_once_built = [name](Session& session) -> std::optional<std::string> {
    const Buffer<std::uint32_t> offered(session.device(), 1);
    run_kernel(session.device(), session.kernel("hc_offers" + name), {}, offered.address());
    if (offered.read().front() != 0) return std::nullopt;
    return "the headers lack this mode, and HIP documents that AMD has only _rn by default";
  };
}

void add_arithmetic(std::vector<Check>& checks) {
  struct Row {
    const char* for_float;
    const char* for_double;
    Operation operation;
  };
  using enum Operation;
  for (const Row& row : {Row{"__fadd", "__dadd", add}, Row{"__fsub", "__dsub", subtract},
                         Row{"__fmul", "__dmul", multiply}, Row{"__fdiv", "__ddiv", divide},
                         Row{"__fmaf", "__fma", multiply_add}, Row{"__frcp", "__drcp", reciprocal},
                         Row{"__fsqrt", "__dsqrt", square_root}}) {
    for (const ValueType& real : {type::f32, type::f64}) {
      for (const Rounding mode : every_mode) {
        const char* stem = real.bits() == 32 ? row.for_float : row.for_double;
        checks.push_back(function(fmt::format("{}{}", stem, suffix_of(mode)), rounded,
                                  arithmetic(row.operation, real, mode),
                                  operands_for(row.operation, real)));
        if (row.operation == subtract) {
          checks.back().sweeps.front().like = {std::make_shared<const Sweep>(
              sweep_of("", arithmetic(add, real, mode), operands_for(add, real)))};
        }
        if (mode != Rounding::nearest_even) skip_where_absent(checks.back());
      }
    }
  }
  checks.push_back(function("__frsqrt_rn", rounded, reciprocal_root(), values_of(type::f32)));
  checks.push_back(function("__saturatef", clamped, saturation(), values_of(type::f32)));
}

struct NamedType {
  const char* name;
  ValueType type;
};

void add_conversions(std::vector<Check>& checks, Rounding mode) {
  const auto add = [&](const NamedType& from, const NamedType& to, const Rule& rule,
                       InputSet inputs) {
    checks.push_back(function(fmt::format("__{}2{}{}", from.name, to.name, suffix_of(mode)), rule,
                              conversion(from.type, to.type, mode), std::move(inputs)));
  };
  const NamedType single{"float", type::f32};
  const NamedType wide{"double", type::f64};
  add(wide, single, converted, doubles_for_float());
  for (const NamedType& real : {single, wide}) {
    for (const NamedType& integer : {NamedType{"int", type::i32}, NamedType{"uint", type::u32},
                                     NamedType{"ll", type::i64}, NamedType{"ull", type::u64}}) {
      add(real, integer, to_integer, values_that_fit(real.type, integer.type, mode));
      // A conversion that is always exact has one name only.
      if (integer.type.bits() >= real.type.bits() || mode == Rounding::nearest_even) {
        add(integer, real, converted, values_of(integer.type));
      }
    }
  }
}

void add_bit_casts(std::vector<Check>& checks) {
  using namespace type;
  const auto add = [&](const char* name, const ValueType& from, const ValueType& to,
                       unsigned first_word = 0) {
    checks.push_back(function(name, reinterpreted, same_bits(from, to, first_word),
                              values_of(from.bits() == 32 ? f32 : f64)));
  };
  add("__float_as_int", f32, i32);
  add("__float_as_uint", f32, u32);
  add("__int_as_float", i32, f32);
  add("__uint_as_float", u32, f32);
  add("__double_as_longlong", f64, i64);
  add("__longlong_as_double", i64, f64);
  add("__double2loint", f64, i32);
  add("__double2hiint", f64, i32, 1);
  checks.push_back(function("__hiloint2double", reinterpreted, joined_words(), word_pairs()));
}

}  // namespace
}  // namespace rounding

std::vector<Check> rounding_checks() {
  std::vector<Check> checks;
  for (const golden::Rounding mode : rounding::every_mode) rounding::add_conversions(checks, mode);
  rounding::add_bit_casts(checks);
  rounding::add_arithmetic(checks);
  return checks;
}

}  // namespace hipconform

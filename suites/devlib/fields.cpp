// The intrinsics on bit fields and on packed integers.
#include <fmt/core.h>

#include "suites/devlib/devlib.hpp"
#include "suites/numeric/inputs/integer_tuples.hpp"
#include "suites/numeric/inputs/transforms.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/integers.hpp"

namespace hipconform::devlib {
namespace {

using numeric::IntegerFormat;
using numeric::Operation;
using namespace type;

const Rule nth{
    "the number of the c-th set bit of a from bit b on, upward or for a negative c downward; for "
    "c = 0, b if that bit is set; -1 if there is none",
    "HIP, CUDA"};
const Rule lowest{"the number of the lowest bit that is set; all ones if there is none",
                  "AMD's ISA"};
const Rule extracted{"the c bits of a from bit b on, with zeros beyond its top", "AMD's ISA"};
const Rule inserted{"a, with the low d bits of b in place of those from bit c on", "AMD's ISA"};
const Rule bytewise{"the sum, difference or product in each byte, modulo 256", "HIP"};
const Rule dot{
    "c plus the products of the elements of a and b; it saturates if asked to, and otherwise wraps",
    "OCKL, AMD's ISA"};

Check& amd_only(Check& check) { return check.only_on_amd("CUDA has no such function"); }

void add_nth_set_bit(Suite& suite) {
  const auto add = [&](const std::string& name, const ValueType& integer) -> Check& {
    const auto width = static_cast<int>(integer.bits());
    return suite.function(
        name, nth, oracle::nth_set_bit(integer),
        inputs::words_and_positions(1, width, {0, width - 1}, {-width - 1, width + 1}));
  };
  add("__fns", u32)
      .needing(feature::optional(
          "__fns", feature::any_declared({{"__fns", "unsigned, unsigned, int"}},
                                         "the headers lack __fns, which came with HIP 6.3")));
  amd_only(add("__fns32", u32));
  amd_only(add("__fns64", u64));
}

void add_bit_fields(Suite& suite, const ValueType& integer) {
  const unsigned width = integer.bits();
  const inputs::IntRange places{0, static_cast<int>(width) - 1};
  amd_only(suite.function(fmt::format("__bitextract_u{}", width), extracted,
                          oracle::extract_field(integer),
                          inputs::words_and_positions(1, width, places, places)));
  amd_only(suite.function(fmt::format("__bitinsert_u{}", width), inserted,
                          oracle::insert_field(integer),
                          inputs::words_and_positions(2, width, places, places)));
}

void add_dot(Suite& suite, std::string_view spelling, IntegerFormat element) {
  // Eight elements of four bits come in an integer.
  const ValueType packed = element.width == 4
                               ? ValueType{spelling, IntegerFormat{32, element.is_signed}}
                               : ValueType{spelling, element, 32 / element.width};
  std::vector<Sweep> sweeps;
  for (const bool saturates : {false, true}) {
    sweeps.push_back(sweep_of(fmt::format("amd_mixed_dot(a, b, c, {})", saturates),
                              oracle::integer_dot(packed, element, saturates),
                              inputs::with_few_rows(inputs::integer_tuples(3, 32))));
  }
  const std::string_view sum = sweeps.front().signature.results.front().spelling;
  amd_only(suite.add(fmt::format("amd_mixed_dot.{}", spelling),
                     {.covers = {suite.covered(
                          "amd_mixed_dot", fmt::format("{0}({1}, {1}, {0}, bool)", sum, spelling))},
                      .rule = dot,
                      .sweeps = std::move(sweeps)}))
      .needing(feature::vendor_headers());
}

}  // namespace

void add_fields(Suite& suite) {
  add_nth_set_bit(suite);
  amd_only(suite.function("__lastbit_u32_u64", lowest, oracle::lowest_set_bit(u64),
                          inputs::with_few_rows(inputs::values_of(u64))));
  add_bit_fields(suite, u32);
  add_bit_fields(suite, u64);

  constexpr ValueType bytes{"char4", i8.format, 4};
  for (const auto& [name, operation] : {std::pair{"__hip_hc_add8pk", Operation::add},
                                        {"__hip_hc_sub8pk", Operation::subtract},
                                        {"__hip_hc_mul8pk", Operation::multiply}}) {
    amd_only(suite.function(name, bytewise, oracle::in_each_integer_lane(operation, bytes),
                            inputs::with_few_rows(inputs::integer_tuples(2, 32))));
  }

  add_dot(suite, "short2", {16, true});
  add_dot(suite, "ushort2", {16, false});
  add_dot(suite, "char4", {8, true});
  add_dot(suite, "uchar4", {8, false});
  add_dot(suite, "int", {4, true});
  add_dot(suite, "uint", {4, false});
}

}  // namespace hipconform::devlib

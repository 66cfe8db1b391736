#include <fmt/core.h>

#include "embedded/devlib_files.hpp"
#include "suites/devlib/devlib.hpp"
#include "suites/harness/result_types.hpp"
#include "suites/numeric/inputs/integer_tuples.hpp"
#include "suites/numeric/inputs/operands.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/arithmetic.hpp"
#include "suites/numeric/oracles/comparisons.hpp"
#include "suites/numeric/oracles/integers.hpp"

namespace hipconform::devlib {

const Rule ordering{
    "the smaller or larger operand; a quiet NaN loses to a number; of two zeros either may be "
    "chosen, and a signalling NaN may win",
    "C++, OCML"};

namespace {

using numeric::Rounding;
using namespace type;

const Rule integral{"the operand, rounded to a whole number in the direction that the name gives",
                    "IEEE 754, OCML"};
const Rule short_product{"the low 32 bits of the product of two operands that fit in 24 bits",
                         "OCKL"};
const Rule truncated_product{"the low 32 bits of the product of the operands' low 24 bits",
                             "HIP, CUDA"};
const Rule high_product{"the upper half of the full product", "HIP, OCKL"};
const Rule distance{"|a - b| + c, modulo 2^32", "HIP, OCKL"};
const Rule byte_distances{"c plus the distances between the four bytes of a and those of b",
                          "OCKL"};
const Rule average{"(a + b) >> 1, or (a + b + 1) >> 1 for a name with an r, with no overflow",
                   "HIP, CUDA"};

const Rule ones{"the number of bits that are set", "HIP"};
const Rule leading{"the number of zero bits above the highest that is set", "HIP"};
const Rule first{"the place of the lowest bit that is set, counted from 1; 0 if there is none",
                 "HIP"};
const Rule reversed{"the bits in reverse order", "HIP"};
const Rule permuted{
    "byte k of the result is the byte of b:a that the low three bits of c's nibble k name", "CUDA"};
const Rule funnelled{
    "the upper half of b:a shifted left, or the lower half of it shifted right, by c & 31, or by "
    "min(c, 32) for a name that ends in c",
    "HIP"};

// A function of AMD's device libraries.
Check& add_library_function(Suite& suite, const char* name, const Rule& rule, Oracle oracle,
                            InputSet inputs) {
  return suite.function(name, rule, std::move(oracle), std::move(inputs))
      .declared_in(header::device_library_decls);
}

void add_float_functions(Suite& suite) {
  for (const auto& [name, mode] : {std::pair{"__ocml_floor_f32", Rounding::downward},
                                   {"__ocml_ceil_f32", Rounding::upward},
                                   {"__ocml_trunc_f32", Rounding::toward_zero},
                                   {"__ocml_rint_f32", Rounding::nearest_even}}) {
    add_library_function(suite, name, integral, oracle::round_to_integral(f32, mode),
                         inputs::values_of(f32));
  }
  using enum numeric::Extreme;
  const InputSet pairs = inputs::operands_for(numeric::Operation::add, f32);
  add_library_function(suite, "__ocml_fmin_f32", ordering, oracle::c_extreme(minimum, f32), pairs);
  add_library_function(suite, "__ocml_fmax_f32", ordering, oracle::c_extreme(maximum, f32), pairs);
}

void add_integer_arithmetic(Suite& suite) {
  const InputSet pairs = inputs::integer_tuples(2, 32);
  add_library_function(suite, "__ockl_mul24_i32", short_product, oracle::multiply_24(i32),
                       inputs::short_pairs(true));
  add_library_function(suite, "__ockl_mul24_u32", short_product, oracle::multiply_24(u32),
                       inputs::short_pairs(false));
  for (const auto& [name, integer] : {std::pair{"__mul24", i32}, {"__umul24", u32}}) {
    const Oracle oracle = oracle::multiply_low_24(integer);
    const InputSet fitting = inputs::short_pairs(integer.integer_format().is_signed);
    const std::string call = call_of(name, oracle);
    suite.sweeps(name, truncated_product,
                 {sweep_of(call, oracle, fitting), sweep_of(call, oracle, pairs)});
  }

  add_library_function(suite, "__ockl_mul_hi_i32", high_product, oracle::multiply_high(i32), pairs);
  suite.function("__mulhi", high_product, oracle::multiply_high(i32), pairs);
  add_library_function(suite, "__ockl_mul_hi_u32", high_product, oracle::multiply_high(u32), pairs);
  suite.function("__umulhi", high_product, oracle::multiply_high(u32), pairs);
  suite.function("__mul64hi", high_product, oracle::multiply_high(i64),
                 inputs::integer_tuples(2, 64));
  suite.function("__umul64hi", high_product, oracle::multiply_high(u64),
                 inputs::integer_tuples(2, 64));

  const InputSet triples = inputs::integer_tuples(3, 32);
  Check& bytes = add_library_function(suite, "__ockl_sad_u32", byte_distances,
                                      oracle::add_byte_distances(), triples);
  bytes.sweeps.front().support = embedded_text(devlib_files(), "byte_sad.hip");
  add_library_function(suite, "__ockl_sadd_u32", distance, oracle::add_distance(u32), triples);
  suite.function("__usad", distance, oracle::add_distance(u32), triples);
  suite.function("__sad", distance, oracle::add_distance(i32), triples);

  // A report gives names alone, and there "__hadd" has always meant the sum of two halves.
  Check& of_integers = suite.function("__hadd", average, oracle::halving_add(i32, false), pairs);
  of_integers.covers.front().shown = "__hadd(int, int)";
  of_integers.sweeps.front().shown = "__hadd((int)a, (int)b)";
  suite.function("__rhadd", average, oracle::halving_add(i32, true), pairs);
  suite.function("__uhadd", average, oracle::halving_add(u32, false), pairs);
  suite.function("__urhadd", average, oracle::halving_add(u32, true), pairs);
}

// With its overload for the unsigned type.
void add_first_set_bit(Suite& suite, const std::string& name, const ValueType& integer,
                       const ValueType& overload) {
  const Oracle oracle = oracle::first_set_bit(integer);
  const InputSet values = inputs::values_of(integer);
  suite.sweeps(name, first,
               {sweep_of(name + "(a)", oracle, values),
                sweep_of(fmt::format("{}(({}) a)", name, overload.spelling), oracle, values)});
}

void add_bit_functions(Suite& suite) {
  const InputSet words = inputs::values_of(u32);
  const InputSet long_words = inputs::values_of(u64);
  suite.function("__popc", ones, oracle::count_ones(u32), words);
  suite.function("__popcll", ones, oracle::count_ones(u64), long_words);
  suite.function("__clz", leading, oracle::leading_zeros(i32), words);
  suite.function("__clzll", leading, oracle::leading_zeros(i64), long_words);
  add_first_set_bit(suite, "__ffs", i32, u32);
  add_first_set_bit(suite, "__ffsll", i64, u64);
  suite.function("__brev", reversed, oracle::reverse_bits(u32), words);
  suite.function("__brevll", reversed, oracle::reverse_bits(u64), long_words);
  suite.function("__byte_perm", permuted, oracle::permute_bytes(), inputs::words_and_field(16));

  using enum oracle::Shift;
  using enum oracle::ShiftCount;
  const InputSet counts = inputs::words_and_field(7);
  suite.function("__funnelshift_l", funnelled, oracle::funnel_shift(left, wrapped), counts);
  suite.function("__funnelshift_lc", funnelled, oracle::funnel_shift(left, clamped), counts);
  suite.function("__funnelshift_r", funnelled, oracle::funnel_shift(right, wrapped), counts);
  suite.function("__funnelshift_rc", funnelled, oracle::funnel_shift(right, clamped), counts);
}

void add_result_types(Suite& suite) {
  // HIP and CUDA differ in whether a count of bits is signed. uint64_t has two spellings.
  PermittedTypes permitted{{"devlib/__sad", {"unsigned int"}}};
  for (const std::string name :
       {"__popc", "__popcll", "__clz", "__clzll", "__ffs", "__ffsll", "__fns"}) {
    permitted["devlib/" + name] = {"int", "unsigned int"};
  }
  for (const std::string name : {"__bitextract_u64", "__bitinsert_u64"})
    permitted["devlib/" + name] = {"unsigned long", "unsigned long long"};
  // The headers suite has the signatures of the device library.
  std::vector<Check> intrinsics = suite.checks();
  std::erase_if(intrinsics, [](const Check& check) { return check.id.starts_with("devlib/__oc"); });
  suite.add("result_types", result_types_check(intrinsics, permitted));
}

}  // namespace

Suite make_suite() {
  Suite suite("devlib", {.header = &header::hip_runtime});
  add_float_functions(suite);
  add_integer_arithmetic(suite);
  add_bit_functions(suite);
  add_procedures(suite);
  add_fields(suite);
  add_extremes(suite);
  add_result_types(suite);
  return suite;
}

}  // namespace hipconform::devlib

#include "suites/devlib/inputs.hpp"
#include "suites/devlib/table.hpp"
#include "suites/golden/exact.hpp"
#include "suites/sweep/kernel.hpp"

namespace hipconform::devlib {
namespace {

using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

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

template <class Integer>
Integer low_24_bits(Integer x) {
  return static_cast<Integer>(static_cast<uint32_t>(x) << 8) >> 8;
}

template <class Integer>
ValueRule multiply_24() {
  return integer_rule<Integer, Integer, Integer>("multiply 24 bits", [](Integer a, Integer b) {
    return static_cast<uint32_t>(low_24_bits(a)) * static_cast<uint32_t>(low_24_bits(b));
  });
}

// HIP speaks only of operands that fit.
template <class Integer>
ValueRule multiply_low_24() {
  ValueRule rule = multiply_24<Integer>();
  rule.rests_on_cuda = [](const Operands& x) {
    const auto a = static_cast<Integer>(x[0]);
    const auto b = static_cast<Integer>(x[1]);
    return low_24_bits(a) != a || low_24_bits(b) != b;
  };
  return rule;
}

template <class Integer, class Twice>
ValueRule multiply_high() {
  return integer_rule<Integer, Integer, Integer>(
      "multiply high", [](Integer a, Integer b) { return Twice{a} * b >> 32; });
}

uint64_t high_by_limbs(uint64_t a, uint64_t b) {
  constexpr uint64_t low = 0xffffffff;
  const uint64_t first = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
  const uint64_t second = (a & low) * (b >> 32) + (first & low);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

template <class Integer>
ValueRule multiply_high_64() {
  return integer_rule<Integer, Integer, Integer>(
      "multiply high",
      // A negative operand is extended with its sign, so the product is right modulo 2^128.
      [](Integer a, Integer b) {
        return static_cast<golden::Wide>(a) * static_cast<golden::Wide>(b) >> 64;
      },
      [](Integer a, Integer b) {
        const uint64_t high = high_by_limbs(a, b);
        if constexpr (std::is_signed_v<Integer>) return high - (a >> 63 & b) - (b >> 63 & a);
        return high;
      });
}

template <class Integer>
uint32_t distance_between(Integer a, Integer b) {
  return static_cast<uint32_t>(a > b ? a : b) - static_cast<uint32_t>(a > b ? b : a);
}

template <class Integer>
ValueRule add_distance() {
  return integer_rule<uint32_t, Integer, Integer, uint32_t>(
      "add distance", [](Integer a, Integer b, uint32_t c) { return distance_between(a, b) + c; });
}

ValueRule add_byte_distances() {
  return integer_rule<uint32_t, uint32_t, uint32_t, uint32_t>(
      "add byte distances", [](uint32_t a, uint32_t b, uint32_t c) {
        const auto in_byte = [=](unsigned k) {
          return distance_between(a >> 8 * k & 0xff, b >> 8 * k & 0xff);
        };
        return c + in_byte(0) + in_byte(1) + in_byte(2) + in_byte(3);
      });
}

template <class Integer>
ValueRule halving_add(Integer carry) {
  return integer_rule<Integer, Integer, Integer>(
      carry == 0 ? "halving add" : "rounded halving add",
      [carry](Integer a, Integer b) { return (int64_t{a} + b + carry) >> 1; },
      [carry](Integer a, Integer b) { return (a & b) + ((a ^ b) >> 1) + ((a ^ b) & carry); });
}

void declare_before(Check& check, std::string declaration) {
  check.programs = [programs = check.programs,
                    declaration = std::move(declaration)](const Platform& platform) {
    std::vector<Program> all = programs(platform);
    all.front().common += declaration;
    return all;
  };
}

}  // namespace

void add_integer_arithmetic(Table& table) {
  const InputSet pairs = integer_tuples(2, 32);
  table.function("__ockl_mul24_i32", short_product, multiply_24<int32_t>(), short_pairs(true));
  table.function("__ockl_mul24_u32", short_product, multiply_24<uint32_t>(), short_pairs(false));
  for (const auto& [name, golden] : {std::pair{"__mul24", multiply_low_24<int32_t>()},
                                     {"__umul24", multiply_low_24<uint32_t>()}}) {
    const bool is_signed = golden.signature.result.integer_format().is_signed;
    const std::string call = call_of(name, golden.signature);
    table.add(name, make_sweep_check({}, {}, truncated_product,
                                     {sweep_of(call, golden, short_pairs(is_signed)),
                                      sweep_of(call, golden, pairs)}));
  }

  for (const char* name : {"__ockl_mul_hi_i32", "__mulhi"}) {
    table.function(name, high_product, multiply_high<int32_t, int64_t>(), pairs);
  }
  for (const char* name : {"__ockl_mul_hi_u32", "__umulhi"}) {
    table.function(name, high_product, multiply_high<uint32_t, uint64_t>(), pairs);
  }
  table.function("__mul64hi", high_product, multiply_high_64<int64_t>(), integer_tuples(2, 64));
  table.function("__umul64hi", high_product, multiply_high_64<uint64_t>(), integer_tuples(2, 64));

  const InputSet triples = integer_tuples(3, 32);
  declare_before(table.function("__ockl_sad_u32", byte_distances, add_byte_distances(), triples),
                 device_source("byte_sad.hip"));
  table.function("__ockl_sadd_u32", distance, add_distance<uint32_t>(), triples);
  table.function("__usad", distance, add_distance<uint32_t>(), triples);
  table.function("__sad", distance, add_distance<int32_t>(), triples);

  table.function("__hadd", average, halving_add<int32_t>(0), pairs);
  table.function("__rhadd", average, halving_add<int32_t>(1), pairs);
  table.function("__uhadd", average, halving_add<uint32_t>(0), pairs);
  table.function("__urhadd", average, halving_add<uint32_t>(1), pairs);
}

}  // namespace hipconform::devlib

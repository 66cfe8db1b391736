#include "suites/numeric/exact.hpp"
#include "suites/numeric/oracles/integer_function.hpp"
#include "suites/numeric/oracles/integers.hpp"

namespace hipconform::oracle {
namespace {

using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

template <class Integer>
Integer low_24_bits(Integer x) {
  return static_cast<Integer>(static_cast<uint32_t>(x) << 8) >> 8;
}

template <class Integer>
Oracle multiply_24_of() {
  return integer_function<Integer, Integer, Integer>("multiply 24 bits", [](Integer a, Integer b) {
    return static_cast<uint32_t>(low_24_bits(a)) * static_cast<uint32_t>(low_24_bits(b));
  });
}

template <class Integer>
Oracle multiply_low_24_of() {
  Oracle oracle = multiply_24_of<Integer>();
  oracle.rests_on_cuda = [](const Operands& x) {
    const auto a = static_cast<Integer>(x[0]);
    const auto b = static_cast<Integer>(x[1]);
    return low_24_bits(a) != a || low_24_bits(b) != b;
  };
  return oracle;
}

template <class Integer, class Twice>
Oracle multiply_high_32() {
  return integer_function<Integer, Integer, Integer>(
      "multiply high", [](Integer a, Integer b) { return Twice{a} * b >> 32; });
}

uint64_t high_by_limbs(uint64_t a, uint64_t b) {
  constexpr uint64_t low = 0xffffffff;
  const uint64_t first = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
  const uint64_t second = (a & low) * (b >> 32) + (first & low);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

template <class Integer>
Oracle multiply_high_64() {
  return integer_function<Integer, Integer, Integer>(
      "multiply high",
      // A negative operand is extended with its sign, so the product is right modulo 2^128.
      [](Integer a, Integer b) {
        return static_cast<numeric::Wide>(a) * static_cast<numeric::Wide>(b) >> 64;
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
Oracle add_distance_of() {
  return integer_function<uint32_t, Integer, Integer, uint32_t>(
      "add distance", [](Integer a, Integer b, uint32_t c) { return distance_between(a, b) + c; });
}

template <class Integer>
Oracle halving_add_of(Integer carry) {
  return integer_function<Integer, Integer, Integer>(
      carry == 0 ? "halving add" : "rounded halving add",
      [carry](Integer a, Integer b) { return (int64_t{a} + b + carry) >> 1; },
      [carry](Integer a, Integer b) { return (a & b) + ((a ^ b) >> 1) + ((a ^ b) & carry); });
}

bool is_signed(const ValueType& integer) { return integer.integer_format().is_signed; }

}  // namespace

Oracle multiply_24(const ValueType& integer) {
  return is_signed(integer) ? multiply_24_of<int32_t>() : multiply_24_of<uint32_t>();
}

Oracle multiply_low_24(const ValueType& integer) {
  return is_signed(integer) ? multiply_low_24_of<int32_t>() : multiply_low_24_of<uint32_t>();
}

Oracle multiply_high(const ValueType& integer) {
  if (integer.bits() == 64)
    return is_signed(integer) ? multiply_high_64<int64_t>() : multiply_high_64<uint64_t>();
  return is_signed(integer) ? multiply_high_32<int32_t, int64_t>()
                            : multiply_high_32<uint32_t, uint64_t>();
}

Oracle add_distance(const ValueType& integer) {
  return is_signed(integer) ? add_distance_of<int32_t>() : add_distance_of<uint32_t>();
}

Oracle add_byte_distances() {
  return integer_function<uint32_t, uint32_t, uint32_t, uint32_t>(
      "add byte distances", [](uint32_t a, uint32_t b, uint32_t c) {
        const auto in_byte = [=](unsigned k) {
          return distance_between(a >> 8 * k & 0xff, b >> 8 * k & 0xff);
        };
        return c + in_byte(0) + in_byte(1) + in_byte(2) + in_byte(3);
      });
}

Oracle halving_add(const ValueType& integer, bool carry) {
  return is_signed(integer) ? halving_add_of<int32_t>(carry) : halving_add_of<uint32_t>(carry);
}

Oracle integer_extreme(numeric::Extreme which, const ValueType& result, const ValueType& first,
                       const ValueType& second) {
  Oracle oracle = with_host_integer(result, [which]<class Integer>(Integer) {
    return which == numeric::Extreme::minimum
               ? integer_function<Integer, Integer, Integer>(
                     "minimum", [](Integer a, Integer b) { return std::min(a, b); })
               : integer_function<Integer, Integer, Integer>(
                     "maximum", [](Integer a, Integer b) { return std::max(a, b); });
  });
  // A conversion between integers of one width keeps the bits.
  GoldenFunction& function = std::get<Exactly>(oracle.kind).function;
  function.result = result;
  function.operands = {first, second};
  return oracle;
}

Oracle integer_absolute(const ValueType& integer) {
  const auto of = [&]<class Unsigned>(Unsigned) {
    Oracle oracle = integer_function<Unsigned, Unsigned>(
        "absolute", [](Unsigned a) { return std::min<Unsigned>(a, 0 - a); });
    GoldenFunction& function = std::get<Exactly>(oracle.kind).function;
    function.result = function.operands[0] = integer;
    return oracle;
  };
  return integer.bits() == 32 ? of(std::uint32_t{}) : of(std::uint64_t{});
}

}  // namespace hipconform::oracle

// Functions of the fields and lanes of an integer. None has a fast path.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "suites/numeric/oracles/integers.hpp"

namespace hipconform::oracle {
namespace {

using numeric::IntegerFormat;
using numeric::low_bits;
using type::i32;
using type::u32;

Oracle defined_as(std::string name, const ValueType& result, std::vector<ValueType> operands,
                  const std::function<Bits(const Operands&)>& definition) {
  return exactly({.name = std::move(name),
                  .result = result,
                  .operands = std::move(operands),
                  .reference = [definition, mask = low_bits(result.bits())](const Operands& x) {
                    return numeric::Result{definition(x) & mask};
                  }});
}

// The value of the field of `format` at `offset`. It has at most 32 bits.
std::int64_t field_at(IntegerFormat format, Bits bits, unsigned offset) {
  return static_cast<std::int64_t>(format.value_of(bits >> offset & low_bits(format.width)));
}

}  // namespace

Oracle nth_set_bit(const ValueType& integer) {
  const auto width = static_cast<int>(integer.bits());
  return defined_as("n-th set bit", i32, {integer, u32, i32}, [width](const Operands& x) {
    const auto base = static_cast<int>(x[1] % 64);
    const std::int64_t offset = field_at(i32.integer_format(), x[2], 0);
    if (offset == 0) return (x[0] >> base & 1) != 0 ? base : -1;
    std::int64_t wanted = std::abs(offset);
    for (int bit = base; bit >= 0 && bit < width; bit += offset > 0 ? 1 : -1) {
      if ((x[0] >> bit & 1) != 0 && --wanted == 0) return bit;
    }
    return -1;
  });
}

Oracle lowest_set_bit(const ValueType& integer) {
  return defined_as("lowest set bit", u32, {integer},
                    [](const Operands& x) { return x[0] == 0 ? -1 : std::countr_zero(x[0]); });
}

Oracle extract_field(const ValueType& integer) {
  return defined_as("extract field", integer, {integer, u32, u32},
                    [](const Operands& x) { return x[0] >> x[1] % 64 & low_bits(x[2] % 64); });
}

Oracle insert_field(const ValueType& integer) {
  return defined_as("insert field", integer, {integer, integer, u32, u32}, [](const Operands& x) {
    const Bits field = low_bits(x[3] % 64) << x[2] % 64;
    return (x[0] & ~field) | (x[1] << x[2] % 64 & field);
  });
}

Oracle in_each_integer_lane(numeric::Operation operation, const ValueType& packed) {
  const auto apply = [operation](Bits a, Bits b) {
    if (operation == numeric::Operation::multiply) return a * b;
    return operation == numeric::Operation::add ? a + b : a - b;
  };
  return defined_as(fmt::format("{} in each lane", name_of(operation)), packed, {packed, packed},
                    [=](const Operands& x) {
                      Bits result = 0;
                      for (unsigned lane = 0; lane < packed.lanes; ++lane) {
                        const Bits own = apply(packed.lane(x[0], lane), packed.lane(x[1], lane));
                        result |= (own & low_bits(packed.lane_bits)) << lane * packed.lane_bits;
                      }
                      return result;
                    });
}

Oracle integer_dot(const ValueType& packed, IntegerFormat element, bool saturates) {
  const ValueType& result = element.is_signed ? i32 : u32;
  const IntegerFormat format = result.integer_format();
  return defined_as(fmt::format("dot of {} bits{}", element.width, saturates ? ", saturating" : ""),
                    result, {packed, packed, result}, [=](const Operands& x) {
                      std::int64_t sum = field_at(format, x[2], 0);
                      for (unsigned offset = 0; offset < 32; offset += element.width)
                        sum += field_at(element, x[0], offset) * field_at(element, x[1], offset);
                      return saturates ? std::clamp(sum, field_at(format, format.lowest(), 0),
                                                    field_at(format, format.highest(), 0))
                                       : sum;
                    });
}

}  // namespace hipconform::oracle

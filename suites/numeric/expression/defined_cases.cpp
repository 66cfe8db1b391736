#include "suites/numeric/expression/defined_cases.hpp"

#include <algorithm>
#include <map>

#include "suites/numeric/expression/evaluate.hpp"
#include "suites/numeric/expression/text.hpp"
#include "suites/numeric/inputs/boxes.hpp"
#include "suites/numeric/inputs/patterns.hpp"
#include "suites/numeric/inputs/special_values.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::expression {
namespace {

using numeric::low_bits;

// Where some instruction, or some type, ends.
constexpr std::array edges{0U, 1U, 5U, 7U, 8U, 15U, 16U, 23U, 24U, 31U, 32U, 53U, 63U, 64U};

std::vector<Bits> make_boundaries(const ValueType& type) {
  std::vector<Bits> values;
  if (type.is_floating()) values = inputs::special_values(type.float_format());
  for (const unsigned edge : edges) {
    const Bits power = type.is_floating() ? type.float_format().power_of_two(static_cast<int>(edge))
                                          : low_bits(edge) + 1;
    for (const Bits near : {power - 1, power, power + 1}) {
      const Bits negated = type.is_floating() ? near | type.float_format().sign() : 0 - near;
      values.insert(values.end(), {near & low_bits(type.bits()), negated & low_bits(type.bits())});
    }
  }
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

const std::vector<Bits>& boundaries_of(const ValueType& type) {
  static const auto all = [] {
    std::array<std::vector<Bits>, arithmetic_types.size()> lists;
    std::ranges::transform(arithmetic_types, lists.begin(), make_boundaries);
    return lists;
  }();
  return all.at(std::ranges::find(arithmetic_types, type.format, &ValueType::format) -
                arithmetic_types.begin());
}

// A value of `to` that is near `value`, if there is one.
Bits nearest_in(const ValueType& to, const ValueType& from, Bits value) {
  if (to.is_bool()) return value & 1;
  const numeric::Exact exact = from.is_floating() ? decode(from.float_format(), value)
                                                  : decode(from.integer_format(), value);
  constexpr auto mode = numeric::Rounding::nearest_even;
  return (to.is_floating() ? encode(to.float_format(), exact, mode)
                           : encode(to.integer_format(), exact, mode))
      .bits;
}

Bits draw_integer(unsigned width, Random& random) {
  const auto length = static_cast<unsigned>(random() % 2 == 0 ? width : 1 + random() % width);
  const Bits magnitude = shaped(length, random);
  return (random() % 4 == 0 ? 0 - magnitude : magnitude) & low_bits(width);
}

std::vector<Operands> boundary_cases(const std::vector<ValueType>& types) {
  if (types.size() > 2) return {};
  const std::vector<Operands> first = in_operand(0, boundaries_of(types[0]));
  return types.size() == 1 ? first : combine(first, in_operand(1, boundaries_of(types[1])));
}

// Each case is a row of its own, since no two need share an operand.
Grid listed_cases(const Expression& expression, Depth depth, Random& random) {
  std::vector<Operands> cases = boundary_cases(expression.operands);
  const std::size_t drawn = depth == Depth::quick ? 2048 : 16384;
  for (std::size_t k = 0; k < drawn; ++k) cases.push_back(draw_case(expression.operands, random));
  if (may_be_undefined(expression.root))
    std::erase_if(cases, [&](const Operands& x) { return !plain_value(expression.root, x); });
  return cross(std::move(cases), {Operands{}});
}

// Each of many last operands meets each of many values of the others. An only operand takes the
// XOR of two values.
Grid crossed_sample(const std::vector<ValueType>& types, Random& random) {
  constexpr std::size_t side = 2048;
  const std::size_t last = types.size() - 1;
  std::vector<Operands> rows(side);
  std::vector<Operands> columns(side);
  for (Operands& row : rows) {
    for (std::size_t k = 0; k < std::max<std::size_t>(last, 1); ++k)
      row.at(k) = draw_value(types[k], random);
  }
  for (Operands& column : columns) column.at(last) = draw_value(types[last], random);
  return cross(std::move(rows), std::move(columns));
}

BoxVerdict judge_by_corners(const Expression& expression, const Box& box) {
  const std::size_t arity = expression.operands.size();
  std::bitset<1U << std::tuple_size_v<Operands>> defined;
  for (std::size_t corner = 0; corner < std::size_t{1} << arity; ++corner) {
    Operands x = box.first;
    for (std::size_t k = 0; k < arity; ++k)
      x.at(k) |= (corner >> k & 1) * low_bits(box.free_bits.at(k));
    defined[corner] = plain_value(expression.root, x).has_value();
  }
  // The widest operand in which two corners differ.
  std::optional<std::size_t> halved;
  for (std::size_t k = 0; k < arity; ++k) {
    for (std::size_t corner = 0; corner < std::size_t{1} << arity; ++corner) {
      if (defined[corner] != defined[corner ^ std::size_t{1} << k] &&
          (!halved || box.free_bits.at(k) > box.free_bits.at(*halved))) {
        halved = k;
      }
    }
  }
  return {defined[0], halved};
}

Domain domain_at(const Expression& expression, Depth depth, std::uint64_t seed) {
  const std::vector<ValueType>& types = expression.operands;
  unsigned bits = 0;
  for (const ValueType& type : types) bits += type.bits();
  if (bits <= (depth == Depth::quick ? 16 : 32))
    return {boxes_where(types, [&](const Box& box) { return judge_by_corners(expression, box); }),
            true};
  Random random(seed);
  Domain domain{{listed_cases(expression, depth, random)}};
  if (depth != Depth::quick && !may_be_undefined(expression.root))
    domain.grids.push_back(crossed_sample(types, random));
  return domain;
}

}  // namespace

Bits draw_value(const ValueType& type, Random& random) {
  const std::vector<Bits>& boundaries = boundaries_of(type);
  switch (random() % 8) {
    case 0:
    case 1: return boundaries[random() % boundaries.size()];
    case 2: return nearest_in(type, type::i32, random() % 66);
    case 3:
    case 4: return shaped(type.bits(), random);
    default: break;
  }
  if (!type.is_floating()) return draw_integer(type.bits(), random);
  // Its size is that of an integer, and it may have a fraction.
  const numeric::FloatFormat format = type.float_format();
  const Bits sign = random() & format.sign();
  const Bits power = format.power_of_two(between(-4, random() % 2 == 0 ? 16 : 64, random));
  return sign | power | shaped(format.fraction_bits, random);
}

Operands draw_case(const std::vector<ValueType>& types, Random& random) {
  Operands x{};
  for (std::size_t k = 0; k < types.size(); ++k) {
    x.at(k) = draw_value(types[k], random);
    if (k == 0 || random() % 8 != 0) continue;
    const Bits near = nearest_in(types[k], types[k - 1], x.at(k - 1));
    x.at(k) = (near + random() % 3 - 1) & low_bits(types[k].bits());
  }
  return x;
}

InputSet defined_cases_of(const Expression& expression) {
  const auto shared = std::make_shared<const Expression>(expression);
  // Expressions that are always defined share their cases.
  InputSet inputs{
      "cases of " + spelling_of(expression.operands),
      [shared](Depth depth, std::uint64_t seed) { return domain_at(*shared, depth, seed); }};
  if (may_be_undefined(expression.root)) {
    inputs.name += " that define " + source_of(expression.root);
    inputs.admits = [shared](const Operands& x) {
      return plain_value(shared->root, x).has_value();
    };
  }
  return inputs;
}

}  // namespace hipconform::expression

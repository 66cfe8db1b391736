#include "suites/contexts/constants.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "suites/harness/sweep/layout.hpp"
#include "suites/numeric/inputs/patterns.hpp"
#include "suites/numeric/inputs/special_values.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::contexts {
namespace {

using numeric::low_bits;

constexpr double infinity = std::numeric_limits<double>::infinity();

// Quick depth takes the first few, so those that an optimiser has rules for come first. Then come
// ties, the rest of AMD's inline constants, and the ends of the integer types.
constexpr std::array real_constants{0.0,
                                    1.0,
                                    2.0,
                                    -1.0,
                                    0.5,
                                    -0.0,
                                    infinity,
                                    0.1,
                                    std::numeric_limits<double>::quiet_NaN(),
                                    1.5,
                                    -2.5,
                                    3.0,
                                    0x1p-24,
                                    0x1.00200004p0,
                                    255.5,
                                    -infinity,
                                    2.5,
                                    -1.5,
                                    -0.5,
                                    -2.0,
                                    4.0,
                                    -4.0,
                                    0.15915494309189532,
                                    10.0,
                                    0x1.000001p0,
                                    0x1.8p-24,
                                    32767.5,
                                    65520.0,
                                    0x1p31,
                                    2147483520.0,
                                    0x1p32,
                                    0x1p63};

constexpr auto integer_constants = std::to_array<std::int64_t>({0,
                                                                1,
                                                                -1,
                                                                2,
                                                                3,
                                                                255,
                                                                0x1000001,
                                                                2049,
                                                                -2051,
                                                                65535,
                                                                0x7fffff,
                                                                -0x800000,
                                                                65520,
                                                                0x1000003,
                                                                -16,
                                                                64,
                                                                65,
                                                                -17,
                                                                256,
                                                                0x10000,
                                                                0xffffff,
                                                                0x100000000,
                                                                0x20000000000001});

// Selectors that byte permutes are written with.
constexpr std::array<Bits, 6> selectors{0x0123, 0x3210, 0x5410, 0x7632, 0x4567, 0x6420};

void add_new(std::vector<Bits>& values, Bits value) {
  if (std::ranges::find(values, value) == values.end()) values.push_back(value);
}

// For one lane. There are `count` of them, unless the type has fewer values.
std::vector<Bits> lane_constants(const ValueType& type, std::size_t count) {
  const unsigned width = width_of(type.format);
  std::vector<Bits> values;
  if (type.is_floating()) {
    const numeric::FloatFormat format = type.float_format();
    for (const double value : real_constants) {
      add_new(values, numeric::convert(numeric::binary64, format, std::bit_cast<Bits>(value)).bits);
    }
    for (const Bits value : inputs::special_values(format)) add_new(values, value);
  } else {
    for (const std::int64_t value : integer_constants) {
      add_new(values, static_cast<Bits>(value) & low_bits(width));
      if (values.size() != 5) continue;
      add_new(values, low_bits(width) >> 1);
      add_new(values, Bits{1} << (width - 1));
    }
  }
  Random random(1);
  for (std::size_t tries = 0; values.size() < count && tries < 4 * count && width > 1; ++tries) {
    add_new(values, shaped(width, random));
  }
  values.resize(std::min(values.size(), count));
  return values;
}

// Builds calls from the constants of each operand.
class CallMaker {
 public:
  explicit CallMaker(const Sweep& sweep) : sweep_(sweep), layout_(sweep) {}

  // `constant` gives the bits of an operand, by its index and by lane. Lanes count through both
  // those of the sweep and those of the operand's own type.
  void add(std::optional<std::size_t> only,
           const std::function<Bits(std::size_t, unsigned)>& constant) {
    const std::vector<ValueType>& types = sweep_.lane_operands();
    ConstantCall call{only, PackedValues(layout_.operand_words)};
    for (unsigned lane = 0; lane < sweep_.lanes; ++lane) {
      Operands x{};
      for (std::size_t k = 0; k < types.size(); ++k) {
        for (unsigned part = 0; part < types[k].lanes && only.value_or(k) == k; ++part) {
          x.at(k) |= constant(k, lane * types[k].lanes + part) << part * types[k].lane_bits;
        }
      }
      if (sweep_.inputs.admits && !sweep_.inputs.admits(x)) return;
      layout_.pack(lane, to_words(types, x), call.values);
    }
    const auto is_same = [&](const ConstantCall& other) {
      return other.operand == only && other.values == call.values;
    };
    if (std::ranges::none_of(calls, is_same)) calls.push_back(std::move(call));
  }

  std::vector<ConstantCall> calls;

 private:
  const Sweep& sweep_;
  const SweepLayout layout_;
};

}  // namespace

std::vector<ConstantCall> constant_calls(const Sweep& sweep, Depth depth) {
  const bool quick = depth == Depth::quick;
  const std::size_t all_constant = quick ? 16 : 64;
  const std::size_t one_constant = quick ? 8 : 32;
  const std::vector<ValueType>& types = sweep.lane_operands();
  std::vector<std::vector<Bits>> constants;
  constants.reserve(types.size());
  for (const ValueType& type : types) constants.push_back(lane_constants(type, all_constant));
  const auto nth = [&](std::size_t k, std::size_t i) {
    return constants[k][i % constants[k].size()];
  };

  CallMaker maker(sweep);
  for (std::size_t i = 0; i < all_constant; ++i) {
    maker.add(std::nullopt,
              [&](std::size_t k, unsigned lane) { return nth(k, i * (2 * k + 1) + k + 5 * lane); });
  }
  for (std::size_t k = 0; k < types.size() && types.size() > 1; ++k) {
    // A vector constant is usually the same in every lane, and packed instructions encode that
    // apart.
    for (std::size_t i = 0; i < one_constant; ++i) {
      maker.add(k, [&](std::size_t, unsigned) { return nth(k, i); });
      if (i < one_constant / 4)
        maker.add(k, [&](std::size_t, unsigned lane) { return nth(k, i + lane); });
    }
    // The last of three integers is a shift count or a selector, if anything is.
    if (k != 2 || types[k].is_floating() || types[k].is_bool()) continue;
    for (Bits count = 0; count <= (quick ? 33 : 65); ++count) {
      maker.add(k, [&](std::size_t, unsigned) { return count; });
    }
    for (const Bits selector : selectors) {
      maker.add(k, [&](std::size_t, unsigned) { return selector & low_bits(types[k].lane_bits); });
    }
  }
  return std::move(maker.calls);
}

PackedValues constant_bits(const Sweep& sweep, const ConstantCall& call) {
  const SweepLayout layout(sweep);
  const std::vector<ValueType>& types = sweep.lane_operands();
  Operands ones{};
  for (std::size_t k = 0; k < types.size(); ++k) {
    if (call.operand.value_or(k) == k) ones.at(k) = low_bits(types[k].bits());
  }
  PackedValues bits(layout.operand_words);
  for (unsigned lane = 0; lane < sweep.lanes; ++lane)
    layout.pack(lane, to_words(types, ones), bits);
  return bits;
}

}  // namespace hipconform::contexts

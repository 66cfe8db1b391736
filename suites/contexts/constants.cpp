#include "suites/contexts/constants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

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
// clang-format off
constexpr std::array real_constants{
    0.0, 1.0, 2.0, -1.0, 0.5, -0.0, infinity, 0.1, 3.0, std::numeric_limits<double>::quiet_NaN(),
    1.5, -2.5, 0x1p-24, 0x1.00200004p0, 255.5, -infinity, 2.5, -1.5, -0.5, -2.0, 4.0, -4.0,
    0.15915494309189532, 10.0, 0x1.000001p0, 0x1.8p-24, 32767.5, 65520.0, 0x1p31, 2147483520.0,
    0x1p32, 0x1p63};

constexpr auto integer_constants = std::to_array<std::int64_t>({
    0, 1, -1, 2, 3, 16, 255, 0x1000001, 2049, -2051, 65535, 0x7fffff, -0x800000, 65520, 0x1000003,
    -16, 64, 65, -17, 256, 0x10000, 0xffffff, 0x100000000, 0x20000000000001});
// clang-format on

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

// What the compiler knows of one lane of one operand.
struct Known {
  Bits bits = 0;
  Bits value = 0;
};

Known constant(Bits value) { return {~Bits{0}, value}; }

class CallMaker {
 public:
  CallMaker(const Sweep& sweep, Depth depth)
      : sweep_(sweep),
        layout_(sweep),
        types_(sweep.lane_operands()),
        quick_(depth == Depth::quick) {
    constants_.reserve(types_.size());
    for (const ValueType& type : types_)
      constants_.push_back(lane_constants(type, all_constant_calls()));
  }

  std::vector<ConstantCall> all() && {
    for (std::size_t i = 0; i < all_constant_calls(); ++i) {
      add("on constants",
          [&](std::size_t k, unsigned lane) { return nth(k, i * (2 * k + 1) + k + 5 * lane); });
    }
    for (std::size_t k = 0; k < types_.size(); ++k) {
      if (types_.size() > 1) add_one_constant(k);
      if (types_.size() > 2) add_one_variable(k);
      if (!types_[k].is_bool()) add_known_bits(k);
    }
    if (types_.size() == 1 && sweep_.lanes * types_[0].lanes > 1) add_constant_lane();
    add_repeated_operands();
    return std::move(calls_);
  }

 private:
  std::size_t all_constant_calls() const { return quick_ ? 16 : 64; }
  std::size_t constants_per_operand() const { return quick_ ? 9 : 32; }
  Known nth(std::size_t k, std::size_t i) const {
    return constant(constants_[k][i % constants_[k].size()]);
  }

  void add_one_constant(std::size_t operand) {
    const auto add_with = [&](const std::function<Known(unsigned)>& in_lane) {
      add(fmt::format("with a constant for operand {}", operand + 1),
          [&](std::size_t k, unsigned lane) { return k == operand ? in_lane(lane) : Known{}; });
    };
    // A vector constant is usually the same in every lane, and packed instructions encode that
    // apart.
    for (std::size_t i = 0; i < constants_per_operand(); ++i) {
      add_with([&](unsigned) { return nth(operand, i); });
      if (i < constants_per_operand() / 4)
        add_with([&](unsigned lane) { return nth(operand, i + lane); });
    }
    // The last of three integers is a shift count or a selector, if anything is.
    if (operand != 2 || types_[operand].is_floating()) return;
    for (Bits count = 0; count <= (quick_ ? 33 : 65); ++count)
      add_with([&](unsigned) { return constant(count); });
    for (const Bits selector : selectors) add_with([&](unsigned) { return constant(selector); });
  }

  // As in a step of a polynomial.
  void add_one_variable(std::size_t operand) {
    for (std::size_t i = 0; i < constants_per_operand() / 3; ++i) {
      add(fmt::format("with constants for all but operand {}", operand + 1),
          [&](std::size_t k, unsigned) { return k == operand ? Known{} : nth(k, 7 + i + k); });
    }
  }

  // As after fabs(), a mask, or widening.
  void add_known_bits(std::size_t operand) {
    const unsigned width = width_of(types_[operand].format);
    for (const unsigned unknown : {width - 1, 32U, 24U, 16U}) {
      if (unknown >= width || (types_[operand].is_floating() && unknown != width - 1)) continue;
      add(fmt::format("with only the low {} bits of operand {} unknown", unknown, operand + 1),
          [&](std::size_t k, unsigned) {
            return k == operand ? Known{~low_bits(unknown)} : Known{};
          });
    }
  }

  void add_constant_lane() {
    for (std::size_t i = 0; i < constants_per_operand(); ++i) {
      add("with a constant in the first lane",
          [&](std::size_t, unsigned lane) { return lane == 0 ? nth(0, i) : Known{}; });
    }
  }

  // As in x - x and x * x.
  void add_repeated_operands() {
    const std::vector<ValueType>& types = sweep_.signature.operands;
    const auto first_word = [&](std::size_t k) {
      return word_count({types.begin(), types.begin() + static_cast<std::ptrdiff_t>(k)});
    };
    for (std::size_t second = 1; second < types.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        if (key_of(types[first]) != key_of(types[second])) continue;
        ConstantCall call =
            blank(fmt::format("with one variable as operands {} and {}", first + 1, second + 1));
        std::iota(&call.sources[first_word(second)], call.sources.data() + first_word(second + 1),
                  first_word(first));
        calls_.push_back(std::move(call));
      }
    }
  }

  ConstantCall blank(std::string description) const {
    const unsigned words = layout_.operand_words;
    ConstantCall call{std::move(description), PackedValues(words), PackedValues(words),
                      std::vector<unsigned>(words)};
    std::iota(call.sources.begin(), call.sources.end(), 0);
    return call;
  }

  // `known` takes an operand's index and a lane. Lanes count through both those of the sweep and
  // those of the operand's own type.
  void add(std::string description, const std::function<Known(std::size_t, unsigned)>& known) {
    ConstantCall call = blank(std::move(description));
    call.is_all_constant = true;
    for (unsigned lane = 0; lane < sweep_.lanes; ++lane) {
      Operands bits{};
      Operands values{};
      for (std::size_t k = 0; k < types_.size(); ++k) {
        const Bits mask = low_bits(types_[k].lane_bits);
        for (unsigned part = 0; part < types_[k].lanes; ++part) {
          const Known own = known(k, lane * types_[k].lanes + part);
          bits.at(k) |= (own.bits & mask) << part * types_[k].lane_bits;
          values.at(k) |= (own.value & mask) << part * types_[k].lane_bits;
          call.is_all_constant &= (own.bits & mask) == mask;
        }
      }
      if (sweep_.inputs.admits && !sweep_.inputs.admits(values)) return;
      layout_.pack(lane, to_words(types_, bits), call.known);
      layout_.pack(lane, to_words(types_, values), call.values);
    }
    const auto is_same = [&](const ConstantCall& other) {
      return other.known == call.known && other.values == call.values;
    };
    if (std::ranges::none_of(calls_, is_same)) calls_.push_back(std::move(call));
  }

  const Sweep& sweep_;
  const SweepLayout layout_;
  const std::vector<ValueType>& types_;
  const bool quick_;
  std::vector<std::vector<Bits>> constants_;  // For a lane of each operand.
  std::vector<ConstantCall> calls_;
};

}  // namespace

PackedValues ConstantCall::applied_to(WordSpan words) const {
  PackedValues operands = values;
  for (std::size_t w = 0; w < operands.size(); ++w) operands[w] |= words[sources[w]] & ~known[w];
  return operands;
}

std::vector<ConstantCall> constant_calls(const Sweep& sweep, Depth depth) {
  return CallMaker(sweep, depth).all();
}

}  // namespace hipconform::contexts

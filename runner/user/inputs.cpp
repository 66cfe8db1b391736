#include "runner/user/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "suites/numeric/inputs/boxes.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform {
namespace {

using numeric::binary64;
using numeric::Rounding;

// The values of one operand, by their ranks: numbers that are in the order of the values.
class Span {
 public:
  Span(const ValueType& type, Range range)
      : type_(type),
        first_(rank_of(rounded(range.lowest == 0 ? -0.0 : range.lowest, Rounding::upward))),
        last_(rank_of(rounded(range.highest == 0 ? 0.0 : range.highest, Rounding::downward))) {
    if (real_at(first_) < range.lowest || real_at(last_) > range.highest) is_empty_ = true;
  }

  bool is_empty() const { return is_empty_ || first_ > last_; }
  bool holds(Bits value) const { return rank_of(value) >= first_ && rank_of(value) <= last_; }

  // Whether the values from `a` to `b`, in either order, have one that it holds.
  bool meets(Bits a, Bits b) const {
    return std::max(rank_of(a), rank_of(b)) >= first_ && std::min(rank_of(a), rank_of(b)) <= last_;
  }

  Bits draw(std::uint64_t noise) const {
    const Bits more = scrambled(noise);
    const double share = std::ldexp(static_cast<double>(more >> 11), -53);
    const auto near = [&](double real) {
      return std::clamp(rank_of(rounded(real, Rounding::nearest_even)), first_, last_);
    };
    const std::array landmarks{first_, last_, near(0), near(-0.0), near(1), near(-1)};
    switch (noise % 16) {
      case 0: return value_at(landmarks.at(more % landmarks.size()));
      case 1:
      case 2: return value_at(near(16 * share - 8));
      default: break;
    }
    if (noise % 2 == 0) return value_at(near(std::lerp(real_at(first_), real_at(last_), share)));
    return value_at(first_ + static_cast<Bits>(
                                 numeric::Wide{more} * (numeric::Wide{last_ - first_} + 1) >> 64));
  }

 private:
  Bits rounded(double real, Rounding mode) const {
    const numeric::Exact exact = decode(binary64, std::bit_cast<Bits>(real));
    return type_.is_floating()
               ? encode(type_.float_format(), exact, mode, numeric::Overflow::saturate).bits
               : encode(type_.integer_format(), exact, mode).bits;
  }

  Bits rank_of(Bits value) const {
    return type_.is_floating() ? type_.float_format().rank(value)
                               : value ^ type_.integer_format().lowest();
  }
  Bits value_at(Bits rank) const {
    return type_.is_floating() ? type_.float_format().value_at_rank(rank) : rank_of(rank);
  }

  double real_at(Bits rank) const {
    const Bits value = value_at(rank);
    return type_.is_floating()
               ? to_double(type_.float_format(), value)
               : std::bit_cast<double>(convert(type_.integer_format(), binary64, value).bits);
  }

  ValueType type_;
  Bits first_;
  Bits last_;
  bool is_empty_ = false;  // The range lies beyond the type.
};

BoxVerdict judge(const std::vector<Span>& spans, const Box& box) {
  BoxVerdict verdict{.is_wanted = true};
  for (std::size_t k = 0; k < spans.size(); ++k) {
    const Bits first = box.first.at(k);
    const Bits last = first | numeric::low_bits(box.free_bits.at(k));
    if (!spans[k].meets(first, last)) return {.is_wanted = false};
    if (!spans[k].holds(first) || !spans[k].holds(last)) verdict.halved = k;
  }
  return verdict;
}

Grid sample_of(const std::vector<Span>& spans, Depth depth, std::uint64_t seed) {
  const auto row = [=](std::uint64_t index) {
    Operands x{};
    for (std::size_t k = 0; k < spans.size(); ++k)
      x.at(k) = spans[k].draw(scrambled(scrambled(seed) + index * x.size() + k));
    return x;
  };
  return {.rows = depth == Depth::quick ? 1U << 16 : 1U << 21, .row = row, .columns = {Operands{}}};
}

}  // namespace

bool has_value_in(const ValueType& type, Range range) { return !Span(type, range).is_empty(); }

InputSet operands_in(const std::vector<ValueType>& types, const std::vector<Range>& ranges,
                     bool is_quick_to_judge) {
  std::vector<Span> spans;
  std::string name = is_quick_to_judge ? "many operands" : "operands";
  unsigned bits = 0;
  for (std::size_t k = 0; k < types.size(); ++k) {
    spans.emplace_back(types[k], ranges[k]);
    name +=
        fmt::format(", {} from {} to {}", key_of(types[k]), ranges[k].lowest, ranges[k].highest);
    bits += types[k].bits();
  }
  return {name, [=](Depth depth, std::uint64_t seed) -> Domain {
            if (bits > (is_quick_to_judge && depth != Depth::quick ? 32 : 16))
              return {{sample_of(spans, depth, seed)}};
            return {boxes_where(types, std::bind_front(judge, spans)), true};
          }};
}

}  // namespace hipconform

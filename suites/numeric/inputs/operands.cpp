#include "suites/numeric/inputs/operands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "suites/numeric/inputs/patterns.hpp"
#include "suites/numeric/inputs/sixteen_bit.hpp"
#include "suites/numeric/inputs/special_values.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/modular.hpp"

namespace hipconform::inputs {
namespace {

using numeric::FloatFormat;
using numeric::inverse_of_odd;
using numeric::low_bits;
using numeric::Operation;
using numeric::Rounding;
using numeric::Wide;

constexpr Rounding nearest = Rounding::nearest_even;

// A square root modulo 2^width of `square`, which is 1 modulo 8, by Hensel's lifting.
Bits modular_root(Bits square, unsigned width) {
  Bits root = 1;
  for (unsigned bit = 3; bit < width; ++bit)
    root |= ((root * root - square) >> bit & 1) << (bit - 1);
  return root;
}

// Draws positive operands. A `hard` draw is constructed so that the exact result is a tie, is
// representable, or misses one of those by as little as it can; others only get fitting exponents.
class OperandGenerator {
 public:
  OperandGenerator(FloatFormat format, Random& random, bool hard)
      : format_(format), precision_(format.fraction_bits + 1), random_(random), hard_(hard) {}

  Operands draw(Operation operation) {
    switch (operation) {
      case Operation::multiply: return factors(exponent());
      case Operation::divide: return division();
      case Operation::multiply_add: return fused();
      case Operation::square_root: return radicand();
      case Operation::reciprocal: return divisor_of_one();
      default: return terms();
    }
  }

 private:
  int digits() const { return static_cast<int>(precision_); }
  int lowest() const { return 1 - format_.bias; }
  int highest() const { return format_.bias; }
  bool one_in(unsigned count) { return random_() % count == 0; }
  Bits small_offset() { return static_cast<Bits>(between(-3, 3, random_)); }
  Bits with_length(unsigned length) {
    return Bits{1} << (length - 1) | (random_() & low_bits(length));
  }
  Bits significand() { return format_.smallest_normal() | shaped(format_.fraction_bits, random_); }

  // The nearest value to `bits`, scaled so that its leading bit is worth 2^exponent.
  Bits scaled(Bits bits, int exponent) const {
    const int leading = 63 - std::countl_zero(bits);
    return encode(format_, {.significand = bits, .exponent = exponent - leading}, nearest).bits;
  }

  // A result's. Some hosts compute subnormals slowly, so the large sample has fewer of them.
  int exponent() {
    if (one_in(hard_ ? 5 : 64)) return between(lowest() - digits() - 1, lowest() + 1, random_);
    if (one_in(16)) return between(highest() - 1, highest() + 1, random_);
    return between(lowest(), highest(), random_);
  }

  // An exponent e, at times a subnormal's, such that `total` - e is one too.
  int share_of(int total) {
    const int least = one_in(hard_ ? 2 : 8) ? lowest() - digits() + 1 : lowest();
    return between(std::max(least, total - highest()), std::min(highest(), total - least), random_);
  }

  Operands terms() {
    const int larger = std::min(exponent(), highest());
    const int gap = one_in(8) ? between(0, larger - lowest() + digits() + 1, random_)
                              : between(0, digits() + 2, random_);
    Operands x{scaled(significand(), larger)};
    // A carry or a borrow moves the last place by one.
    const int position = std::clamp(gap + between(-2, 0, random_), 0, digits() - 1);
    const Bits smaller = significand();
    x[1] = scaled(hard_ ? near_tie(smaller, position, random_) : smaller, larger - gap);
    if (one_in(8)) x[1] = x[0] ^ (shaped(format_.fraction_bits, random_) >> random_() % precision_);
    if (one_in(2)) std::swap(x[0], x[1]);
    return x;
  }

  // Odd numbers whose product has about `length` bits.
  std::array<Bits, 2> short_pair(unsigned length) {
    const auto first = static_cast<unsigned>(between(2, static_cast<int>(length) - 1, random_));
    return {with_length(first) | 1, with_length(length + 1 - first) | 1};
  }

  std::array<Bits, 2> significands_of_product() {
    if (!hard_) return {significand(), significand()};
    if (one_in(2)) return short_pair(one_in(4) ? between(3, digits(), random_) : precision_ + 1);
    // The second is solved for, so that the bits which rounding drops take a chosen value.
    const Bits a = with_length(precision_) | 1;
    const unsigned dropped = precision_ - static_cast<unsigned>(random_() % 2);
    const Bits tie = random_() % 2 << (dropped - 1);
    const Bits b = (tie + small_offset()) * inverse_of_odd(a) & low_bits(dropped);
    return {a, b | format_.smallest_normal()};
  }

  Operands factors(int total) {
    const auto [a, b] = significands_of_product();
    const int share = share_of(total);
    return {scaled(a, share), scaled(b, total - share)};
  }

  std::array<Bits, 2> significands_of_quotient() {
    if (!hard_) return {significand(), significand()};
    if (one_in(3)) {
      // An exact quotient, which is a tie if it is subnormal and one bit too long.
      const auto [quotient, b] = short_pair(between(3, digits() - 1, random_));
      return {quotient * b, b};
    }
    // Solves quotient * b = a * 2^shift + a small remainder.
    const Bits b = with_length(precision_) | 1;
    const auto shift = static_cast<unsigned>(between(digits() - 1, digits() + 1, random_));
    const Bits whole = random_() % 2 << shift;
    const Bits quotient = whole | ((small_offset() | 1) * inverse_of_odd(b) & low_bits(shift));
    return {static_cast<Bits>((Wide{quotient} * b + 4) >> shift), b};
  }

  Operands division() {
    const auto [a, b] = significands_of_quotient();
    const int total = exponent();
    // share_of() is what makes an operand subnormal, so each has its turn.
    const int divisor = one_in(2) ? share_of(-total) : share_of(total) - total;
    return {scaled(a, std::min(total + divisor, highest())),
            scaled(b, std::min(divisor, highest()))};
  }

  // An addend with which the sum loses its leading bits, or lands on a tie or a whole last place.
  Bits completing(const Operands& x, int total) {
    const Bits rounded = numeric::multiply(format_, x[0], x[1]).bits;
    if (one_in(2)) return rounded;
    const Bits lost = numeric::multiply_add(format_, x[0], x[1], rounded ^ format_.sign()).bits;
    const Bits tie = scaled(1, total - digits() + between(0, 1, random_));
    return format_.magnitude(one_in(3) ? lost : numeric::subtract(format_, tie, lost).bits);
  }

  Operands fused() {
    const int total = exponent();
    Operands x = factors(total);
    if (hard_ && one_in(4)) {
      // A product next to half of the addend's last place, where rounding twice shows.
      x[1] = numeric::divide(format_, scaled(1, total), x[0]).bits;
      x[2] = scaled(significand(), std::min(total + digits(), highest()));
    } else if (one_in(hard_ ? 2 : 8)) {
      x[2] = completing(x, total);
    } else {
      const int gap = between(-3 * digits(), digits() + 3, random_);
      x[2] = scaled(significand(), std::clamp(total + gap, lowest(), highest()));
    }
    return x;
  }

  // A root whose square has only a small remainder in the bits that an operand cannot hold.
  Bits root_of_near_square() {
    const Bits remainder = 1 + 8 * static_cast<Bits>(between(-512, 512, random_));
    const Bits solved = modular_root(remainder, precision_ + 2);
    const unsigned length = precision_ + static_cast<unsigned>(random_() % 2);
    return ((solved >> (length - 1) & 1) != 0 ? solved : 0 - solved) & low_bits(length);
  }

  Operands radicand() {
    const int total = std::min(exponent(), highest());
    if (!hard_) return {scaled(significand(), total)};
    const Bits root =
        one_in(4) ? with_length(between(1, digits() / 2, random_)) : root_of_near_square();
    const int scale = total / 2 - (64 - std::countl_zero(root));
    return {
        encode(format_, {.significand = Wide{root} * root, .exponent = 2 * scale}, nearest).bits};
  }

  // The reciprocal of 1 + e is 1 - e + e^2 - ..., which has long runs if e is short.
  Operands divisor_of_one() {
    const int total = std::min(-exponent(), highest());
    if (!hard_) return {scaled(significand(), total)};
    const Bits few = with_length(between(1, 12, random_));
    const Bits e = few << (one_in(2) ? 0 : between(0, digits() - 14, random_));
    const Bits one = format_.smallest_normal();
    return {scaled(one_in(2) ? one + e : 2 * one - e, total)};
  }

  FloatFormat format_;
  unsigned precision_;
  Random& random_;
  bool hard_;
};

// Every combination of `values` in operands `first` up to `end`.
std::vector<Operands> all_of(const std::vector<Bits>& values, std::size_t first, std::size_t end) {
  std::vector<Operands> tuples{{}};
  for (std::size_t k = first; k < end; ++k) tuples = combine(tuples, in_operand(k, values));
  return tuples;
}

// Every exponent in operand `swept`, with a few values in the others.
Grid exponents_in(std::size_t swept, std::size_t arity, FloatFormat format, Random& random) {
  const Bits fraction = low_bits(format.fraction_bits);
  std::vector<Operands> columns;
  for (const Bits own : {Bits{0}, fraction, random() & fraction}) {
    for (const Bits other : {format.one(), random() & fraction, format.infinity() - 1,
                             format.sign() | format.one() | (random() & fraction)}) {
      Operands& column = columns.emplace_back();
      std::fill_n(column.begin(), arity, other);
      column.at(swept) = own;
    }
  }
  return cross(in_operand(swept, every_exponent(format, {0})), std::move(columns));
}

// Hard cases, with every combination of signs and of last bits.
Grid constructed(Operation operation, std::size_t arity, FloatFormat format, Depth depth,
                 Random& random) {
  OperandGenerator generator(format, random, true);
  const std::size_t count = (depth == Depth::quick ? 8192 : 65536) / arity;
  return cross(distinct(count, [&] { return generator.draw(operation); }),
               all_of({0, 1, format.sign(), format.sign() | 1}, 0, arity));
}

// Rows give signs and exponents that suit the operation, and columns reshape the fractions.
Grid sample(Operation operation, std::size_t arity, FloatFormat format, Depth depth,
            Random& random) {
  OperandGenerator generator(format, random, false);
  const Bits sign = operation == Operation::square_root ? 0 : format.sign();
  std::vector<Operands> rows = distinct(sample_side(depth), [&] {
    Operands row = generator.draw(operation);
    for (std::size_t k = 0; k < arity; ++k) row.at(k) ^= random() & sign;
    return row;
  });
  return cross(std::move(rows), distinct(sample_side(depth), [&] {
                 Operands column{};
                 std::generate_n(column.begin(), arity,
                                 [&] { return shaped(format.fraction_bits, random); });
                 return column;
               }));
}

Domain with_second_negated(Domain domain, FloatFormat format) {
  for (Grid& grid : domain.grids) {
    grid.row = [row = grid.row, format](std::uint64_t i) {
      Operands x = row(i);
      x[1] ^= format.sign();
      return x;
    };
  }
  return domain;
}

Domain operands_at(Operation operation, const ValueType& real, Depth depth, std::uint64_t seed) {
  if (operation == Operation::subtract) {
    return with_second_negated(operands_at(Operation::add, real, depth, seed), real.float_format());
  }
  const std::size_t arity = arity_of(operation);
  const FloatFormat format = real.float_format();
  Random random(seed);
  Domain domain;
  if (arity == 1 && real.bits() == 32) {
    domain = values_of(real).make(depth, seed);
    if (domain.whole) return domain;
  } else {
    const std::vector<Bits> specials = special_values(format);
    domain.grids.push_back(cross(all_of(specials, 1, arity), in_operand(0, specials)));
    for (std::size_t k = 0; k < arity; ++k) {
      domain.grids.push_back(exponents_in(k, arity, format, random));
    }
    domain.grids.push_back(
        random_grid(std::vector(arity, real), sample_side(depth) / 4, 256, random));
    domain.grids.push_back(sample(operation, arity, format, depth, random));
  }
  domain.grids.push_back(constructed(operation, arity, format, depth, random));
  return domain;
}

}  // namespace

InputSet operands_for(Operation operation, const ValueType& real) {
  if (real.bits() == 16) {
    if (arity_of(operation) == 1) return values_of(real);
    return arity_of(operation) == 2 ? pairs_of(real) : triples_of(real);
  }
  return {
      fmt::format("operands of {} {}", name_of(operation), key_of(real)),
      [=](Depth depth, std::uint64_t seed) { return operands_at(operation, real, depth, seed); }};
}

}  // namespace hipconform::inputs

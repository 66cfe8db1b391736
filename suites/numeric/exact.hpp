#pragma once

#include "suites/numeric/format.hpp"

// Real arithmetic on integers alone, so no floating-point mode or instruction of the host has a
// part in a golden value. An operation is: decode the operands, compute, round once.
namespace hipconform::numeric {

__extension__ using Wide = unsigned __int128;

// (-1)^negative * significand * 2^exponent. An operation whose result has too many bits keeps at
// least 60 and sets the last one, which rounds to any format exactly as the true value does.
struct Exact {
  enum class Kind : std::uint8_t { finite, infinite, nan };

  Kind kind = Kind::finite;
  bool negative = false;
  Wide significand = 0;
  int exponent = 0;

  bool is_zero() const { return kind == Kind::finite && significand == 0; }
};

Exact decode(FloatFormat format, Bits bits);
Exact decode(IntegerFormat format, Bits bits);

// That of the highest bit that is set, for a finite value other than zero.
int leading_exponent(const Exact& value);

// Operands have at most 106 significant bits. `mode` gives an exact cancellation its sign.
Exact sum(Exact a, Exact b, Rounding mode);
// These take operands of at most 53 significant bits.
Exact product(const Exact& a, const Exact& b);
Exact quotient(Exact a, const Exact& b);
Exact root(Exact a);

// Every NaN becomes format.nan(), or the largest value of a format that has none.
Result encode(FloatFormat format, const Exact& value, Rounding mode,
              Overflow overflow = Overflow::standard);
// Saturates. A NaN becomes 0.
Result encode(IntegerFormat format, const Exact& value, Rounding mode);
// To an integral value in the same floating-point format.
Result encode_integral(FloatFormat format, Exact value, Rounding mode);

}  // namespace hipconform::numeric

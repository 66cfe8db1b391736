#pragma once

#include "suites/numeric/simd.hpp"

// Vector conversions between float and any format of at most 16 bits. Every value of such a format
// is a float, so its fast paths widen, compute in float, and narrow.
namespace hipconform::numeric {

// out[i] = the value in bits `shift` and up of words[i] ^ flip.
void widen(SimdLevel level, FloatFormat format, const std::uint32_t* words, std::uint32_t flip,
           unsigned shift, float* out, std::size_t count);

// out[i] = what encode() gives for values[i].
void narrow(SimdLevel level, FloatFormat format, Rounding mode, Overflow overflow,
            const float* values, std::uint32_t* out, std::size_t count);

}  // namespace hipconform::numeric

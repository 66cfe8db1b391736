#include "suites/numeric/fast_path.hpp"

#include <xmmintrin.h>

namespace hipconform {
namespace {

unsigned mxcsr_field(numeric::Rounding mode) {
  switch (mode) {
    case numeric::Rounding::nearest_even: return _MM_ROUND_NEAREST;
    case numeric::Rounding::toward_zero: return _MM_ROUND_TOWARD_ZERO;
    case numeric::Rounding::downward: return _MM_ROUND_DOWN;
    case numeric::Rounding::upward: break;
  }
  return _MM_ROUND_UP;
}

}  // namespace

RoundingScope::RoundingScope(numeric::Rounding mode)
    : directed_(mode != numeric::Rounding::nearest_even) {
  if (directed_) _MM_SET_ROUNDING_MODE(mxcsr_field(mode));
}

RoundingScope::~RoundingScope() {
  if (directed_) _MM_SET_ROUNDING_MODE(_MM_ROUND_NEAREST);
}

}  // namespace hipconform

#include "suites/sweep/fast_path.hpp"

#include <xmmintrin.h>

namespace hipconform {

RoundingScope::RoundingScope(golden::Rounding mode)
    : directed_(mode != golden::Rounding::nearest_even) {
  // In the order of Rounding.
  constexpr std::array<unsigned, 4> fields{_MM_ROUND_NEAREST, _MM_ROUND_TOWARD_ZERO, _MM_ROUND_DOWN,
                                           _MM_ROUND_UP};
  if (directed_) _MM_SET_ROUNDING_MODE(fields.at(static_cast<std::size_t>(mode)));
}

RoundingScope::~RoundingScope() {
  if (directed_) _MM_SET_ROUNDING_MODE(_MM_ROUND_NEAREST);
}

}  // namespace hipconform

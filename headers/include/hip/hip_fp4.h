// fp4. Two lanes share a byte.
#pragma once

#include <hip/reference/minifloats.h>

enum __hip_fp4_interpretation_t { __HIP_E2M1 };

using __hip_fp4_storage_t = unsigned char;
using __hip_fp4x2_storage_t = unsigned char;
using __hip_fp4x4_storage_t = unsigned short;

namespace hip_ref {

constexpr Format format_of(__hip_fp4_interpretation_t) { return {2, 1, Format::none}; }

constexpr Encoding encoding_of(__hip_fp4_interpretation_t format, hipRoundMode mode) {
  return {format_of(format), true, rounding_of(mode)};
}

}  // namespace hip_ref

HIP_REF_MINIFLOAT_FUNCTIONS(fp4, __hip_fp4_interpretation_t, hipRoundMode)
HIP_REF_MINIFLOAT_TYPES(fp4, e2m1, 2, 1, hip_ref::Format::none)

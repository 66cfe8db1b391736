// fp6. Each lane takes a byte.
#pragma once

#include <hip/reference/minifloats.h>

enum __hip_fp6_interpretation_t { __HIP_E3M2, __HIP_E2M3 };

using __hip_fp6_storage_t = unsigned char;
using __hip_fp6x2_storage_t = unsigned short;
using __hip_fp6x4_storage_t = unsigned int;

namespace hip_ref {

constexpr Format format_of(__hip_fp6_interpretation_t format) {
  return format == __HIP_E2M3 ? Format{2, 3, Format::none} : Format{3, 2, Format::none};
}

constexpr Encoding encoding_of(__hip_fp6_interpretation_t format, hipRoundMode mode) {
  return {format_of(format), true, rounding_of(mode)};
}

}  // namespace hip_ref

HIP_REF_MINIFLOAT_FUNCTIONS(fp6, __hip_fp6_interpretation_t, hipRoundMode)
HIP_REF_MINIFLOAT_TYPES(fp6, e2m3, 2, 3, hip_ref::Format::none)
HIP_REF_MINIFLOAT_TYPES(fp6, e3m2, 3, 2, hip_ref::Format::none)

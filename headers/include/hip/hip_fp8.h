// fp8. All four formats are there on every processor, and are converted in software.
#pragma once

#include <hip/reference/minifloats.h>

#if !defined(HIP_REF_BESIDE_VENDOR_HEADERS)
#define HIP_FP8_TYPE_OCP 1
#define HIP_FP8_TYPE_FNUZ 1
#endif

enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };

using __hip_fp8_storage_t = unsigned char;
using __hip_fp8x2_storage_t = unsigned short;
using __hip_fp8x4_storage_t = unsigned int;

namespace hip_ref {

constexpr Format format_of(__hip_fp8_interpretation_t format) {
  switch (format) {
    case __HIP_E4M3: return {4, 3, Format::nan_only};
    case __HIP_E5M2: return {5, 2, Format::ieee};
    case __HIP_E4M3_FNUZ: return {4, 3, Format::fnuz};
    default: return {5, 2, Format::fnuz};
  }
}

constexpr Encoding encoding_of(__hip_saturation_t saturation, __hip_fp8_interpretation_t format) {
  return {format_of(format), saturation == __HIP_SATFINITE};
}

}  // namespace hip_ref

HIP_REF_MINIFLOAT_FUNCTIONS(fp8, __hip_saturation_t, __hip_fp8_interpretation_t)
HIP_REF_MINIFLOAT_TYPES(fp8, e4m3, 4, 3, hip_ref::Format::nan_only)
HIP_REF_MINIFLOAT_TYPES(fp8, e5m2, 5, 2, hip_ref::Format::ieee)
HIP_REF_MINIFLOAT_TYPES(fp8, e4m3_fnuz, 4, 3, hip_ref::Format::fnuz)
HIP_REF_MINIFLOAT_TYPES(fp8, e5m2_fnuz, 5, 2, hip_ref::Format::fnuz)

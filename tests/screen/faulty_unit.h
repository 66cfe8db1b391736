// Given to the compiler with -include, this makes compute unit 0 wrong for one product.
#ifdef __CUDACC_RTC__
#include <cuda_fp16.h>
#endif
#define __hmul(a, b)                                                                    \
  (__half_as_ushort(a) == 0x3c00 && __half_as_ushort(b) == 0x3c00 && hc::unit_id() == 0 \
       ? __ushort_as_half(0x3c01)                                                       \
       : __hmul(a, b))

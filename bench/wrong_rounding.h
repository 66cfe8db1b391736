// Put in front of every program, this gives any toolchain ROCm 6.3.3's fault in __int2half_rz.
#ifdef __CUDACC_RTC__
#include <cuda_fp16.h>
#endif
#define __int2half_rz __int2half_rn

// What a check puts before a header. The headers suite also builds each header without it.

// [standard library]
// Under hipRTC, ROCm 7.2's headers for fp6 and fp4 use these names and do not include them.
#if !defined(__CUDACC_RTC__) && !__has_include(<hip/reference/minifloats.h>)
#if __has_include(<array>)
#include <stddef.h>
#include <stdint.h>

#include <array>
#include <cmath>
#include <limits>
#else
#error hip-conform skips this: the header needs the C++ standard library, which hipRTC does not find
#endif
#endif

// [cooperative groups]
// Otherwise CUDA's header reads its whole C++ library, which takes seconds in every compile.
#define _CG_LIMIT_INCLUDED_DEPENDENCIES
// Under hipRTC, ROCm's header counts on the built-in one for this.
#if __has_include(<hip/amd_detail/hip_cooperative_groups_helper.h>)
#include <hip/amd_detail/hip_cooperative_groups_helper.h>
#endif

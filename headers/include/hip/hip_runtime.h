// Everything that a kernel may use, other than half precision.
#pragma once

#include <hip/device_library_decls.h>
#include <hip/hip_ldg.h>
#include <hip/hip_math_constants.h>
#include <hip/hip_vector_types.h>
#include <hip/host_defines.h>
#include <hip/reference/arithmetic.h>
#include <hip/reference/atomics.h>
#include <hip/reference/conversions.h>
#include <hip/reference/exact_math.h>
#include <hip/reference/features.h>
#include <hip/reference/fences.h>
#include <hip/reference/fields.h>
#include <hip/reference/host_api.h>
#include <hip/reference/indices.h>
#include <hip/reference/integers.h>
#include <hip/reference/looped_atomics.h>
#include <hip/reference/reductions.h>
#include <hip/reference/shuffles.h>
#include <hip/reference/votes.h>

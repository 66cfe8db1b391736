#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::bf16 {

// hip_bf16.h
Suite make_suite();
// hip_bfloat16.h, which has another type for the same format.
Suite make_legacy_suite();

}  // namespace hipconform::bf16

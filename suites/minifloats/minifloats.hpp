#pragma once

#include "suites/harness/suite.hpp"

// The formats of 8, 6 and 4 bits. One table serves their three suites.
namespace hipconform::minifloats {

Suite make_fp8_suite();
Suite make_fp6_suite();
Suite make_fp4_suite();

}  // namespace hipconform::minifloats

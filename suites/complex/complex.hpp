#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::complex {

Suite make_suite();

}  // namespace hipconform::complex

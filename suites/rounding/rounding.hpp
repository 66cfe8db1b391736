#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::rounding {

Suite make_suite();

}  // namespace hipconform::rounding

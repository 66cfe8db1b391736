#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::constants {

Suite make_suite();

}  // namespace hipconform::constants

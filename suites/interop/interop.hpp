#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::interop {

Suite make_suite();

}  // namespace hipconform::interop

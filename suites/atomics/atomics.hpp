#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::atomics {

Suite make_suite();

}  // namespace hipconform::atomics

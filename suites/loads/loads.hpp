#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::loads {

Suite make_suite();

}  // namespace hipconform::loads

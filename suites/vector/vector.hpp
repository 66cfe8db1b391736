#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::vector {

Suite make_suite();

}  // namespace hipconform::vector

#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::devlib {

Suite make_suite();

// The checks that are no sweeps.
void add_procedures(Suite& suite);

}  // namespace hipconform::devlib

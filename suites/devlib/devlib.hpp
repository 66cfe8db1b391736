#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::devlib {

Suite make_suite();

// The checks that are no sweeps.
void add_procedures(Suite& suite);
void add_fields(Suite& suite);
void add_extremes(Suite& suite);

// Of C's fmin and fmax.
extern const Rule ordering;

}  // namespace hipconform::devlib

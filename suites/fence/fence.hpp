#pragma once

#include "suites/harness/litmus/kernel.hpp"
#include "suites/harness/suite.hpp"

namespace hipconform::fence {

Suite make_suite();

// The checks that read a fence's machine code.
void add_inspections(Suite& suite);
void add_litmus_checks(Suite& suite);

Covered covered_fence(const std::string& name);

}  // namespace hipconform::fence

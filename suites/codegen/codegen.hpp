#pragma once

#include "suites/codegen/functions.hpp"
#include "suites/harness/suite.hpp"

namespace hipconform::codegen {

Suite make_suite();

// One for each kind of fault.
void add_compositions(Suite& suite, const Functions& functions);
void add_constants(Suite& suite, const Functions& functions);
void add_folding(Suite& suite, const Functions& functions);
void add_levels(Suite& suite, const Functions& functions);

}  // namespace hipconform::codegen

#pragma once

#include "suites/harness/catalogue.hpp"
#include "suites/harness/suite.hpp"

// Checks that only a screening runs. They aim at execution units that no function of the headers
// reaches by itself, and call nothing from those headers.
namespace hipconform::units {

ScreeningSet make_screening_set();

// A check whose only rule is that all compute units agree.
Check& add_agreement(Suite& suite, const std::string& name, Sweep sweep);
// For that check's sweep.
Oracle unspecified(const ValueType& result, std::vector<ValueType> operands);

void add_matrix_instructions(Suite& suite);

}  // namespace hipconform::units

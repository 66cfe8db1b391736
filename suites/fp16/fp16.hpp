#pragma once

#include "suites/harness/suite.hpp"

namespace hipconform::fp16 {

Suite make_suite();

// One for each family of functions.
void add_arithmetic(Suite& suite);
void add_comparisons(Suite& suite);
void add_conversions(Suite& suite);
void add_math(Suite& suite);
void add_mixed_dot(Suite& suite);
void add_moves(Suite& suite);

// The same expressions on __half and on __half2, as the checks of each type's `member`.
void add_for_both_types(Suite& suite, const std::string& member, const Rule& rule,
                        const std::vector<Sweep>& sweeps);

}  // namespace hipconform::fp16

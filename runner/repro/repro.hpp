#pragma once

#include <string>

#include "suites/harness/check.hpp"
#include "suites/harness/sweep/operands.hpp"

namespace hipconform {

// These throw InputError for what no stand-alone program can show.

// Runs these cases of a check with sweeps. If there are none, it runs a few of each kind that the
// check tells apart.
Reproduction reproduce_values(const Check& check, std::vector<SweepCase> cases,
                              const Platform& platform);

// What is wrong in `result`, or any case of the check if that is null. `platform` says which
// compiler is to build the kernels.
Reproduction reproduce(const Check& check, const CheckResult* result, const Platform& platform);

// The text of a HIP program that needs nothing of this project. `remark` goes into its first
// comment, and may be empty.
std::string stand_alone_program(const Check& check, const Reproduction& reproduction,
                                const Platform& platform, const std::string& remark);

}  // namespace hipconform

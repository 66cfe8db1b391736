#pragma once

#include <string>

#include "suites/harness/device/platform.hpp"
#include "suites/harness/device/program.hpp"
#include "suites/harness/sweep/sweep.hpp"

// Fills in sweep.hip for a sweep.
namespace hipconform {

// Two sweeps have the same name if and only if they can share a kernel.
std::string kernel_name(const Sweep& sweep);

// The struct NAME_subject, whose call() evaluates the expression on packed operands. It needs the
// `common` of program_of().
std::string subject_source(const Sweep& sweep, const std::string& name);

Program program_of(const Sweep& sweep, Vendor vendor);

// The same with the kernel of screen.hip under that name, and with hc_find_places.
Program screening_program_of(const Sweep& sweep, Vendor vendor);

}  // namespace hipconform

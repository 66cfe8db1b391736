#pragma once

#include "suites/harness/device/device.hpp"
#include "suites/harness/device/program.hpp"

namespace hipconform {

Program canary_program();

// Gives the compiler's own name for itself. Throws std::runtime_error if a result is wrong.
std::string run_canary(Device& device, std::string code_object);

}  // namespace hipconform

#pragma once

#include <optional>
#include <string>

#include "suites/check/check.hpp"

namespace hipconform {

// A stand-alone HIP program that runs one case of `check`, which must have sweeps, and judges it.
// With no operands it runs a few cases of each kind that the check tells apart.
std::string repro_program(const Check& check, const std::optional<Operands>& operands);

}  // namespace hipconform
